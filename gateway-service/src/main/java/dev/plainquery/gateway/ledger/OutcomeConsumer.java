package dev.plainquery.gateway.ledger;

import dev.plainquery.events.QueryEvent;
import dev.plainquery.runtime.kafka.Dispatcher;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.reactive.messaging.Incoming;

@Singleton
public final class OutcomeConsumer {
    private final Dispatcher dispatcher;
    private final Outcomes outcomes;

    OutcomeConsumer(Dispatcher dispatcher, Outcomes outcomes) {
        this.dispatcher = dispatcher;
        this.outcomes = outcomes;
    }

    @Incoming("gateway-outcomes")
    @RunOnVirtualThread
    public void on(String record) {
        dispatcher.observe(record, event -> outcomes.record((QueryEvent) event));
    }
}
