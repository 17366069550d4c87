package dev.plainquery.executor.queries;

import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.Topic;
import dev.plainquery.runtime.kafka.Dispatcher;
import dev.plainquery.runtime.kafka.Subscription;
import dev.plainquery.store.redis.Signals;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

@Singleton
final class SqlConsumer {
    private final Dispatcher dispatcher;
    private final SqlWorker worker;
    private final Signals signals;

    SqlConsumer(Dispatcher dispatcher, SqlWorker worker, Signals signals) {
        this.dispatcher = dispatcher;
        this.worker = worker;
        this.signals = signals;
    }

    @Startup
    void listenForCancels() {
        signals.listen(Signals.QUERY_STOPPED, worker::stop);
    }

    @Produces
    Subscription queries() {
        return Subscription.toEach(
                "executor",
                record -> dispatcher.advance(record, event -> worker.handle((SqlGenerated) event)),
                Topic.SQL_GENERATED);
    }
}
