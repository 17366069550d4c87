package dev.plainquery.intent;

import dev.plainquery.catalog.access.View;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.Topic;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Stage;
import dev.plainquery.intent.evidence.StoredNames;
import dev.plainquery.runtime.kafka.Dispatcher;
import dev.plainquery.runtime.kafka.Subscription;
import dev.plainquery.store.connections.Snapshots;
import dev.plainquery.store.redis.Progress;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Wires the worker to question-received. It is made at start-up, so that a mistake in the settings shows at once. */
@Startup
@Singleton
public final class QuestionConsumer {

    private final Dispatcher dispatcher;
    private final Snapshots snapshots;
    private final Progress progress;
    private final StoredNames storedNames;
    private final IntentWorker worker;

    QuestionConsumer(
            Dispatcher dispatcher,
            Snapshots snapshots,
            Progress progress,
            StoredNames storedNames,
            IntentWorker worker) {
        this.dispatcher = dispatcher;
        this.snapshots = snapshots;
        this.progress = progress;
        this.storedNames = storedNames;
        this.worker = worker;
    }

    @Produces
    Subscription questions() {
        return Subscription.toEach(
                "intent",
                record -> dispatcher.advance(record, event -> handle(event.query())),
                Topic.QUESTION_RECEIVED);
    }

    private QueryEvent handle(Query query) {
        View view = snapshots.atLeast(query.connection()).viewFor(query.caller());
        return worker.handle(
                query,
                view,
                () -> storedNames.in(query.question(), query.connection().id(), view),
                step -> progress.begin(query, Stage.THINK, step));
    }
}
