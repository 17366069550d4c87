package dev.plainquery.events;

import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;

/** To sqlgen: write SQL for this question, following any guidance in the trail. */
public record IntentClassified(Query query, Trail trail) implements QueryEvent {
    @Override
    public Topic topic() {
        return Topic.INTENT_CLASSIFIED;
    }
}
