package dev.plainquery.learning.outcomes;

import dev.plainquery.events.EventCodec;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.Topic;
import dev.plainquery.runtime.kafka.Dispatcher;
import dev.plainquery.runtime.kafka.Subscription;
import dev.plainquery.store.Store;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** Takes outcomes from Kafka a batch at a time. A batch is acknowledged only once it is stored. */
@Singleton
final class OutcomeConsumer {
    private static final Logger LOG = Logger.getLogger(OutcomeConsumer.class);
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(1);

    private final Dispatcher dispatcher;
    private final Recorder recorder;
    private final Store store;

    OutcomeConsumer(Dispatcher dispatcher, Recorder recorder, Store store) {
        this.dispatcher = dispatcher;
        this.recorder = recorder;
        this.store = store;
    }

    @Produces
    Subscription outcomes() {
        return Subscription.toBatches(
                "learning", this::store, Topic.EXECUTION_SUCCEEDED, Topic.EXECUTION_FAILED, Topic.QUERY_CONCLUDED);
    }

    private void store(List<@Nullable String> records) {
        try {
            recorder.record(records.stream()
                    .map(record -> (QueryEvent) EventCodec.decode(record))
                    .toList());
        } catch (RuntimeException failure) {
            // One at a time, so that only a record which is itself at fault goes to dead letters.
            for (String record : records) {
                awaitStore();
                dispatcher.observe(record, event -> recorder.record(List.of((QueryEvent) event)));
            }
        }
    }

    /** The dispatcher gives up on an outage in the end, and an audit trail must have no gap however long it lasts. */
    private void awaitStore() {
        while (!Thread.currentThread().isInterrupted()) {
            try {
                store.jdbi().useHandle(handle -> handle.execute("SELECT 1"));
                return;
            } catch (JdbiException away) {
                LOG.warn("The store is not answering; outcomes wait in Kafka");
                LockSupport.parkNanos(CHECK_INTERVAL.toNanos());
            }
        }
    }
}
