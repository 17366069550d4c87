package dev.plainquery.events;

import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;

/** A step on a question's way. */
public sealed interface QueryEvent extends Event
        permits QuestionReceived, IntentClassified, SqlGenerated, ExecutionFailed, QueryPaused, FinalEvent {
    Query query();

    Trail trail();

    @Override
    default String key() {
        return query().id();
    }
}
