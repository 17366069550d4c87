package dev.plainquery.gateway.conversations;

import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.FinalEvent;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Reply;
import dev.plainquery.events.query.Status;
import dev.plainquery.store.lessons.Literals;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One exchange, as it is kept.
 *
 * @param reply what the caller was told, which may quote rows
 * @param gist the reply with nothing from the rows, which events carry on a connection that does not share them
 * @param answered set when the turn ended in a query
 * @param discreetSql that query with nothing from stored values, for prompts on a connection that shares none
 * @param awaiting set when it ended in a question back
 */
public record Turn(
        @Nullable String queryId,
        Instant askedAt,
        Instant repliedAt,
        String question,
        String reply,
        String gist,
        Intent intent,
        Conversation.@Nullable Previous answered,
        @Nullable String discreetSql,
        Conversation.@Nullable Clarification awaiting) {

    /** The prose is that of the rows, where the query ran. */
    public static Turn of(FinalEvent ending, @Nullable String prose, Instant at) {
        Query query = ending.query();
        Intent intent = ending.trail().intent();
        String asked = query.question().isEmpty() ? givenSql(ending) : query.question();
        return switch (ending) {
            case ExecutionSucceeded success -> {
                Draft.Reading reading = success.draft().reading();
                var previous = new Conversation.Previous(
                        query.question(), reading.meaning(), success.passed().sql(), success.tables(), reading.plan());
                yield new Turn(
                        query.id(),
                        query.acceptedAt(),
                        at,
                        asked,
                        Objects.requireNonNullElse(prose, success.explanation()),
                        success.explanation(),
                        intent,
                        previous,
                        discreetSql(success),
                        null);
            }
            case QueryConcluded conclusion -> {
                Reply reply = conclusion.reply();
                var awaiting = conclusion.status() == Status.NEEDS_CLARIFICATION
                        ? new Conversation.Clarification(query.question(), reply.text(), reply.choices())
                        : null;
                // A database's error can quote a stored value.
                String gist = conclusion.error() == null ? reply.text() : "The question could not be answered.";
                yield new Turn(
                        query.id(), query.acceptedAt(), at, asked, reply.text(), gist, intent, null, null, awaiting);
            }
        };
    }

    Turn cutTo(int tokens) {
        return new Turn(
                queryId,
                askedAt,
                repliedAt,
                Tokens.cutToTokens(question, tokens),
                Tokens.cutToTokens(reply, tokens),
                Tokens.cutToTokens(gist, tokens),
                intent,
                answered,
                discreetSql,
                awaiting);
    }

    /** What a follow-up builds on; null when the turn ended in no query. */
    Conversation.@Nullable Previous previous(boolean sharesValues) {
        return answered == null || discreetSql == null || sharesValues
                ? answered
                : new Conversation.Previous(
                        answered.question(), answered.meaning(), discreetSql, answered.tables(), answered.plan());
    }

    private static String discreetSql(ExecutionSucceeded success) {
        return Literals.withoutStored(
                success.passed(), success.draft().writtenBy(), success.query().question());
    }

    private static String givenSql(FinalEvent ending) {
        return ending instanceof ExecutionSucceeded success
                ? discreetSql(success)
                : ending.trail().attempts().stream()
                        .map(Attempt::sql)
                        .findFirst()
                        .orElse("(SQL)");
    }
}
