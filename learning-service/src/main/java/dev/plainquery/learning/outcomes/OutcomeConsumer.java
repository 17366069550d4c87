package dev.plainquery.learning.outcomes;

import dev.plainquery.events.EventCodec;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.runtime.kafka.Dispatcher;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.ConnectionException;

/** Takes outcomes from Kafka a batch at a time. A batch is acknowledged when this returns, so only once stored. */
@Singleton
final class OutcomeConsumer {
    private static final Logger LOG = Logger.getLogger(OutcomeConsumer.class);
    private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

    /** The classes of SQL state for a lost connection, a conflict, a lack of resources and a shutdown. */
    private static final Pattern PASSING_STATE = Pattern.compile("(08|40|53|57)...");

    private final Dispatcher dispatcher;
    private final Recorder recorder;

    OutcomeConsumer(Dispatcher dispatcher, Recorder recorder) {
        this.dispatcher = dispatcher;
        this.recorder = recorder;
    }

    @Incoming("learning-outcomes")
    @Blocking
    void on(List<String> records) {
        try {
            recordPatiently(records.stream()
                    .map(record -> (QueryEvent) EventCodec.decode(record))
                    .toList());
        } catch (RuntimeException oneIsAtFault) {
            records.forEach(
                    record -> dispatcher.observe(record, event -> recordPatiently(List.of((QueryEvent) event))));
        }
    }

    /** While the store is away, outcomes wait in Kafka: an audit trail must have no gap. */
    private void recordPatiently(List<QueryEvent> events) {
        while (true) {
            try {
                recorder.record(events);
                return;
            } catch (RuntimeException failure) {
                if (!isPassing(failure) || Thread.currentThread().isInterrupted()) {
                    throw failure;
                }
                LOG.warn("The store did not take the outcomes; trying again");
                LockSupport.parkNanos(RETRY_DELAY.toNanos());
            }
        }
    }

    private static boolean isPassing(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> cause instanceof ConnectionException
                        || (cause instanceof SQLException refusal
                                && PASSING_STATE
                                        .matcher(Objects.toString(refusal.getSQLState(), ""))
                                        .matches()));
    }
}
