package dev.plainquery.events;

import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;
import org.jspecify.annotations.Nullable;

/**
 * The query waits for a person. The gateway keeps this event and, on a decision, sends the query on from here.
 *
 * @param message what the person is shown and asked
 * @param draft the SQL to approve, or the last that failed; null at the plan checkpoint
 */
public record QueryPaused(
        Query query,
        Trail trail,
        Checkpoint checkpoint,
        String message,
        @Nullable Draft draft) implements QueryEvent {
    @Override
    public Topic topic() {
        return Topic.QUERY_PAUSED;
    }
}
