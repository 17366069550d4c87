package dev.plainquery.executor.queries;

import dev.plainquery.events.SqlGenerated;
import dev.plainquery.runtime.kafka.Dispatcher;
import dev.plainquery.store.redis.Signals;
import io.quarkus.runtime.Startup;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.reactive.messaging.Incoming;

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

    @Incoming("executor-sql")
    @RunOnVirtualThread
    void on(String record) {
        dispatcher.advance(record, event -> worker.handle((SqlGenerated) event));
    }
}
