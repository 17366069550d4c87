package dev.plainquery.events;

import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Reply;
import dev.plainquery.events.query.Status;
import dev.plainquery.events.query.Trail;
import org.jspecify.annotations.Nullable;

/** The query ended without rows: a reply in words, a question back, a failure or a cancellation. */
public record QueryConcluded(
        Query query,
        Trail trail,
        Status status,
        Reply reply,
        @Nullable Failure error,
        @Nullable Author writtenBy) implements FinalEvent {

    public static QueryConcluded replied(Query query, Trail trail, Reply reply) {
        return new QueryConcluded(query, trail, Status.SUCCESS, reply, null, null);
    }

    public static QueryConcluded askedBack(Query query, Trail trail, Reply reply) {
        return new QueryConcluded(query, trail, Status.NEEDS_CLARIFICATION, reply, null, null);
    }

    public static QueryConcluded failed(Query query, Trail trail, Failure error, @Nullable Author writtenBy) {
        return new QueryConcluded(query, trail, Status.FAILED, Reply.of(error.message()), error, writtenBy);
    }

    public static QueryConcluded cancelled(Query query, Trail trail) {
        return new QueryConcluded(query, trail, Status.CANCELLED, Reply.of("The query was cancelled."), null, null);
    }

    @Override
    public Topic topic() {
        return Topic.QUERY_CONCLUDED;
    }
}
