package dev.plainquery.gateway.ledger;

import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.Topic;
import dev.plainquery.runtime.kafka.Dispatcher;
import dev.plainquery.runtime.kafka.Subscription;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

@Singleton
public final class OutcomeConsumer {
    private final Dispatcher dispatcher;
    private final Outcomes outcomes;

    OutcomeConsumer(Dispatcher dispatcher, Outcomes outcomes) {
        this.dispatcher = dispatcher;
        this.outcomes = outcomes;
    }

    @Produces
    Subscription outcomes() {
        return Subscription.toEach(
                "gateway",
                record -> dispatcher.observe(record, event -> outcomes.record((QueryEvent) event)),
                Topic.EXECUTION_SUCCEEDED,
                Topic.QUERY_CONCLUDED,
                Topic.QUERY_PAUSED);
    }
}
