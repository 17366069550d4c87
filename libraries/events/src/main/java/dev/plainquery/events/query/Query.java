package dev.plainquery.events.query;

import java.time.Instant;

/**
 * What was asked, by whom, and of which database.
 *
 * @param question empty when the caller sent SQL alone
 */
public record Query(
        String id,
        String sessionId,
        Caller caller,
        ConnectionStamp connection,
        String question,
        Options options,
        Conversation conversation,
        Instant acceptedAt,
        Instant deadline) {

    /** The same query after a pause, which stops its deadline and may outlast a change of policy. */
    public Query resumed(ConnectionStamp currentConnection, Instant newDeadline) {
        return new Query(
                id, sessionId, caller, currentConnection, question, options, conversation, acceptedAt, newDeadline);
    }

    /** The same query once a reply to a clarification has completed its question. */
    public Query asking(String completedQuestion) {
        return new Query(
                id, sessionId, caller, connection, completedQuestion, options, conversation, acceptedAt, deadline);
    }
}
