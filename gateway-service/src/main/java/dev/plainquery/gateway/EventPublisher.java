package dev.plainquery.gateway;

import dev.plainquery.events.Event;
import dev.plainquery.runtime.kafka.EventBus;
import jakarta.inject.Singleton;
import java.util.function.Consumer;

/** Hands events to Kafka, behind a type that a test can fill with a list. */
@Singleton
final class EventPublisher implements Consumer<Event> {
    private final EventBus bus;

    EventPublisher(EventBus bus) {
        this.bus = bus;
    }

    @Override
    public void accept(Event event) {
        bus.publish(event);
    }
}
