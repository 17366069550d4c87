package dev.plainquery.gateway.ledger;

import dev.plainquery.events.Event;
import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.FinalEvent;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.QueryPaused;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Trail;
import dev.plainquery.gateway.conversations.Turn;
import dev.plainquery.runtime.observe.QuestionMetrics;
import dev.plainquery.store.redis.Redis;
import dev.plainquery.store.redis.Results;
import dev.plainquery.store.redis.Signals;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Records what becomes of queries: what the workers report, and the endings that the gateway itself brings about. */
@Singleton
public final class Outcomes {
    private static final Logger LOG = Logger.getLogger(Outcomes.class);
    private static final Duration LONGEST_PAUSE = Duration.ofDays(1);

    private final Ledger ledger;
    private final Results results;
    private final Redis redis;
    private final Consumer<Event> publisher;
    private final QuerySettings settings;

    public Outcomes(Ledger ledger, Results results, Redis redis, Consumer<Event> publisher, QuerySettings settings) {
        if (settings.pauseLifetime().compareTo(LONGEST_PAUSE) > 0) {
            throw new IllegalStateException("PLAINQUERY_PAUSE_LIFETIME must be a day at most.");
        }
        this.ledger = ledger;
        this.results = results;
        this.redis = redis;
        this.publisher = publisher;
        this.settings = settings;
    }

    public void record(QueryEvent event) {
        if (event instanceof QueryPaused pause) {
            ledger.pause(new QueryState.Paused(pause, Instant.now().plus(settings.pauseLifetime())));
            return;
        }
        FinalEvent ending = (FinalEvent) event;
        String prose = ending instanceof ExecutionSucceeded success && success.resultId() != null
                ? results.describe(success.resultId())
                        .map(Results.Description::response)
                        .orElse(null)
                : null;
        end(ending, prose, false);
    }

    /** Does nothing to a query that has ended. */
    public void cancel(QueryState state) {
        impose(QueryConcluded.cancelled(state.query(), trailOf(state)), false);
    }

    /** Does nothing to a query that has ended, or has time left. */
    public void timeOut(QueryState state) {
        Failure failure = state instanceof QueryState.Paused
                ? new Failure(ErrorCode.TIMED_OUT, "Nobody decided at the checkpoint in time.", "Ask again.")
                : new Failure(
                        ErrorCode.TIMED_OUT, "The question was not answered in time.", "Ask again, or ask for less.");
        impose(QueryConcluded.failed(state.query(), trailOf(state), failure, null), true);
    }

    void timeOutOverdue() {
        for (String id : ledger.overdue(Instant.now())) {
            ledger.find(id).ifPresentOrElse(this::timeOut, () -> ledger.dropDeadline(id));
        }
    }

    private void impose(QueryConcluded ending, boolean onlyIfOverdue) {
        if (end(ending, null, onlyIfOverdue)) {
            redis.client().publish(Signals.QUERY_STOPPED, ending.key());
            // Only history waits for this event, and a sweep must go on while Kafka is away.
            Thread.startVirtualThread(() -> tellHistory(ending));
        }
    }

    private boolean end(FinalEvent ending, @Nullable String prose, boolean onlyIfOverdue) {
        Instant now = Instant.now();
        boolean isFirst = ledger.end(new QueryState.Ended(ending, now), Turn.of(ending, prose, now), onlyIfOverdue);
        if (isFirst) {
            QuestionMetrics.count(ending);
        }
        return isFirst;
    }

    private void tellHistory(QueryConcluded ending) {
        try {
            publisher.accept(ending);
        } catch (FailureException notTaken) {
            LOG.warnf("History will lack the ending of query %s: %s", ending.key(), notTaken.getMessage());
        }
    }

    private static Trail trailOf(QueryState state) {
        if (state instanceof QueryState.Paused pause) {
            return pause.event().trail();
        }
        return Trail.start(state.query().question().isEmpty() ? Intent.SQL_QUERY : Intent.AMBIGUOUS);
    }
}
