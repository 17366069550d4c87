package dev.plainquery.executor.queries;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.events.ExecutionFailed;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Stage;
import dev.plainquery.events.query.Trail;
import dev.plainquery.executor.ExecutorSettings;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.access.GuardedDatabases;
import dev.plainquery.executor.checks.Review;
import dev.plainquery.executor.checks.Reviewer;
import dev.plainquery.executor.database.Cancellation;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.executor.values.ValueLookups;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.store.connections.Snapshots;
import dev.plainquery.store.redis.Progress;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes SQL, whoever wrote it, to its next event: rows, a pause, an error to mend, or a failure. */
@Singleton
public final class SqlWorker {
    private final Snapshots snapshots;
    private final GuardedDatabases databases;
    private final ValueLookups values;
    private final CatchingUp catchingUp;
    private final Reviewer reviewer;
    private final Answering answering;
    private final Progress progress;
    private final ExecutorSettings settings;
    private final Map<String, Cancellation> running = new ConcurrentHashMap<>();

    public SqlWorker(
            Snapshots snapshots,
            GuardedDatabases databases,
            ValueLookups values,
            CatchingUp catchingUp,
            Reviewer reviewer,
            Answering answering,
            Progress progress,
            ExecutorSettings settings) {
        this.snapshots = snapshots;
        this.databases = databases;
        this.values = values;
        this.catchingUp = catchingUp;
        this.reviewer = reviewer;
        this.answering = answering;
        this.progress = progress;
        this.settings = settings;
    }

    public QueryEvent handle(SqlGenerated event) {
        Query query = event.query();
        Cancellation cancellation = new Cancellation();
        // Before the first step, which is where a cancel that came earlier shows.
        running.put(query.id(), cancellation);
        try {
            progress.begin(
                    query,
                    Stage.EXECUTE,
                    query.options().execute() ? "Checking and running the query" : "Checking the query");
            QueryEvent next = advance(event, cancellation);
            if (cancellation.isRequested()) {
                throw new Progress.QueryEnded();
            }
            return next;
        } finally {
            running.remove(query.id(), cancellation);
        }
    }

    /** Stops the query's statement, if it runs on this replica. Returns at once. */
    public void stop(String queryId) {
        Cancellation cancellation = running.get(queryId);
        if (cancellation != null) {
            cancellation.request();
        }
    }

    private QueryEvent advance(SqlGenerated event, Cancellation cancellation) {
        Query query = event.query();
        Function<GuardedDatabase, Trial> trialOn =
                database -> new Trial(event, database, values.spellings(database), () -> limits(query, cancellation));
        Trial first = trialOn.apply(databases.of(snapshots.atLeast(query.connection()), query.caller()));
        // A query that was mended on a doubtful name must not run before the catalog has been checked.
        Outcome early = first.doubtsCatalog() ? null : first.outcome();
        boolean doubted = early == null || (early instanceof Outcome.Failed && first.doubtsCatalog());
        Trial trial = doubted
                ? catchingUp
                        .after(first.database(), event.draft().candidates())
                        .map(trialOn)
                        .orElse(first)
                : first;
        return switch (early != null && trial.equals(first) ? early : trial.outcome()) {
            case Outcome.Ran ran ->
                reviewed(
                        event,
                        trial,
                        ran.winner().candidate(),
                        ran.winner().rows().values().size(),
                        cancellation,
                        review -> answering.ran(event, trial, ran, review));
            case Outcome.Checked checked ->
                reviewed(
                        event,
                        trial,
                        checked.candidate(),
                        null,
                        cancellation,
                        review -> answering.checked(event, trial, checked.candidate(), review));
            case Outcome.Paused paused -> paused.event();
            case Outcome.Failed failed ->
                failure(event, trial, failed, first.database().view().catalog());
        };
    }

    private QueryEvent reviewed(
            SqlGenerated event,
            Trial trial,
            Candidate candidate,
            @Nullable Integer rows,
            Cancellation cancellation,
            Function<Review.Stands, QueryEvent> answer) {
        GuardedQuery guarded = candidate.guarded();
        return switch (reviewer.review(event, trial.database(), guarded, rows, cancellation)) {
            case Review.Stands stands -> answer.apply(stands);
            case Review.Unclear unclear -> QueryConcluded.askedBack(trial.query(), event.trail(), unclear.question());
            case Review.Suspect suspect ->
                failure(
                        event,
                        trial,
                        new Outcome.Failed(guarded.shortSql(), guarded.fixes(), suspect.error()),
                        trial.database().view().catalog());
        };
    }

    private static QueryEvent failure(SqlGenerated event, Trial trial, Outcome.Failed failed, Catalog before) {
        SqlError error = CatchingUp.withNewTables(
                failed.error(), before, trial.database().view().catalog());
        Trail trail = event.trail()
                .withAttempt(new Attempt(
                        failed.sql(), error, failed.fixes(), event.draft().mending()));
        return error.kind().mendable() && event.query().options().repair()
                ? new ExecutionFailed(trial.query(), trail, event.draft())
                : QueryConcluded.failed(
                        trial.query(), trail, error.failure(), event.draft().writtenBy());
    }

    private Limits limits(Query query, Cancellation cancellation) {
        Duration left = Duration.between(Instant.now(), query.deadline());
        return new Limits(
                query.options().maxRows(), Collections.min(List.of(left, settings.statementTimeout())), cancellation);
    }
}
