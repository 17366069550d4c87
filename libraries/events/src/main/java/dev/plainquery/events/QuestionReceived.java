package dev.plainquery.events;

import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;

/** From the gateway to the intent service. */
public record QuestionReceived(Query query) implements QueryEvent {
    @Override
    public Trail trail() {
        return Trail.start(Intent.AMBIGUOUS);
    }

    @Override
    public Topic topic() {
        return Topic.QUESTION_RECEIVED;
    }
}
