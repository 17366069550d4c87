package dev.plainquery.events;

import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;

/** From the executor to sqlgen: the trail's last attempt has an error that other SQL might avoid. */
public record ExecutionFailed(Query query, Trail trail, Draft draft) implements QueryEvent {
    @Override
    public Topic topic() {
        return Topic.EXECUTION_FAILED;
    }
}
