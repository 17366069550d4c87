package dev.plainquery.runtime.kafka;

import io.quarkus.runtime.ShutdownEvent;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Lets the handlers that are running finish before a service stops, so that a rolling restart fails no question.
 * Records that are not acknowledged by then go to another replica.
 */
@Singleton
final class Drain {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);
    private static final Duration CHECK_INTERVAL = Duration.ofMillis(50);

    private final AtomicInteger running = new AtomicInteger();

    void begin() {
        running.incrementAndGet();
    }

    void end() {
        running.decrementAndGet();
    }

    void beforeStopping(
            @Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) ShutdownEvent stop,
            KafkaClientService kafka,
            @ConfigProperty(name = "plainquery.standalone", defaultValue = "false") boolean standalone) {
        // A standalone instance has no other replica, and a question in hand needs all of its consumers.
        if (!standalone) {
            kafka.getConsumerChannels().stream()
                    .flatMap(channel -> kafka.getConsumers(channel).stream())
                    .forEach(consumer -> consumer.pause().subscribe().with(paused -> {}, failure -> {}));
        }
        Instant deadline = Instant.now().plus(LONGEST_WAIT);
        do {
            LockSupport.parkNanos(CHECK_INTERVAL.toNanos());
        } while (running.get() > 0 && Instant.now().isBefore(deadline));
    }
}
