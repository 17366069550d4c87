package dev.plainquery.sqlgen;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.ExecutionFailed;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.Topic;
import dev.plainquery.events.query.Query;
import dev.plainquery.model.Model;
import dev.plainquery.model.Models;
import dev.plainquery.runtime.kafka.Dispatcher;
import dev.plainquery.runtime.kafka.Subscription;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sqlgen.lessons.Lessons;
import dev.plainquery.sqlgen.mending.Mender;
import dev.plainquery.sqlgen.prompts.Job;
import dev.plainquery.sqlgen.research.Libraries;
import dev.plainquery.sqlgen.research.ResearchSettings;
import dev.plainquery.sqlgen.writing.RuleWriting;
import dev.plainquery.sqlgen.writing.SqlModel;
import dev.plainquery.sqlgen.writing.Writer;
import dev.plainquery.store.connections.Snapshots;
import dev.plainquery.store.redis.Progress;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Wires writing and mending to their topics. */
@Singleton
final class SqlgenWorker {
    private final Dispatcher dispatcher;
    private final Snapshots snapshots;
    private final Libraries libraries;
    private final Lessons lessons;
    private final Models models;
    private final Progress progress;
    private final ResearchSettings settings;
    private final Writer writer;
    private final Mender mender;

    SqlgenWorker(
            Dispatcher dispatcher,
            Snapshots snapshots,
            Libraries libraries,
            Lessons lessons,
            Models models,
            Progress progress,
            ResearchSettings settings,
            RuleWriting rules) {
        this.dispatcher = dispatcher;
        this.snapshots = snapshots;
        this.libraries = libraries;
        this.lessons = lessons;
        this.models = models;
        this.progress = progress;
        this.settings = settings;

        writer = new Writer(rules);
        mender = new Mender(rules);
    }

    @Produces
    Subscription questions() {
        return Subscription.toEach(
                "sqlgen", record -> dispatcher.advance(record, this::write), Topic.INTENT_CLASSIFIED);
    }

    @Produces
    Subscription failures() {
        return Subscription.toEach(
                "sqlgen-mending",
                record -> dispatcher.advance(record, step -> mend((ExecutionFailed) step)),
                Topic.EXECUTION_FAILED);
    }

    private QueryEvent write(QueryEvent step) {
        Snapshot snapshot = snapshots.atLeast(step.query().connection());
        Job job = job(step, snapshot);
        String modelName = models.sql().map(Model::name).orElse(null);
        return writer.write(
                job,
                model(snapshot),
                () -> lessons.recall(
                        step, snapshot, job.meaning(), modelName, job.library().values()),
                () -> lessons.forQuestion(step.query(), snapshot));
    }

    /** The executor may have read a changed table since the question was stamped, which is often why it failed. */
    private QueryEvent mend(ExecutionFailed step) {
        Snapshot snapshot = snapshots.latest(step.query().connection());
        return mender.mend(
                job(step, snapshot),
                step.draft(),
                model(snapshot),
                error -> lessons.forError(step.query(), snapshot, error));
    }

    private Job job(QueryEvent step, Snapshot snapshot) {
        Query query = step.query();
        return new Job(
                query,
                step.trail(),
                snapshot.settings(),
                Dialects.of(snapshot.databaseType()),
                libraries.of(snapshot, query.caller()),
                (stage, message) -> progress.begin(query, stage, message));
    }

    private Optional<SqlModel> model(Snapshot snapshot) {
        return models.sql()
                .map(model -> new SqlModel(model, lessons.writer(snapshot, model.name()), settings.promptTokens()));
    }
}
