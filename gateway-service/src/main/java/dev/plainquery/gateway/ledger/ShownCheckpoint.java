package dev.plainquery.gateway.ledger;

import dev.plainquery.events.QueryPaused;
import dev.plainquery.events.query.Checkpoint;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pause as the person who must decide sees it.
 *
 * @param id tells this pause from the query's others, so that a late decision cannot answer the next one
 */
public record ShownCheckpoint(
        String id,
        Checkpoint kind,
        String message,
        @Nullable String sqlQuery,
        List<String> actions,
        Instant expiresAt) {
    public static ShownCheckpoint of(QueryState.Paused pause) {
        QueryPaused event = pause.event();
        String sql = event.draft() == null ? null : event.draft().candidates().getFirst();
        return new ShownCheckpoint(
                String.valueOf(Ledger.leg(event.query())),
                event.checkpoint(),
                event.message(),
                sql,
                List.of("approve", "revise", "reject"),
                pause.expiresAt());
    }
}
