package dev.plainquery.events;

import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;

/** To the executor: the one way in for SQL, whoever wrote it. */
public record SqlGenerated(Query query, Trail trail, Draft draft) implements QueryEvent {
    @Override
    public Topic topic() {
        return Topic.SQL_GENERATED;
    }
}
