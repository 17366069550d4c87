package dev.plainquery.gateway.ledger;

import dev.plainquery.events.FinalEvent;
import dev.plainquery.events.QueryPaused;
import dev.plainquery.events.query.Query;
import java.time.Instant;

/** Where a query stands. */
public sealed interface QueryState {
    Query query();

    record Running(Query query) implements QueryState {}

    record Paused(QueryPaused event, Instant expiresAt) implements QueryState {
        @Override
        public Query query() {
            return event.query();
        }
    }

    record Ended(FinalEvent event, Instant at) implements QueryState {
        @Override
        public Query query() {
            return event.query();
        }
    }
}
