package dev.plainquery.gateway.answers;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Query;
import dev.plainquery.gateway.ledger.Ledger;
import dev.plainquery.gateway.ledger.Outcomes;
import dev.plainquery.gateway.ledger.QueryState;
import dev.plainquery.gateway.ledger.Wakeups;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import redis.clients.jedis.exceptions.JedisException;

/** Waits until a query ends or pauses. */
@Singleton
public final class Waiting {
    /** Signals wake the waiter. This is for the one that was lost while Redis was away. */
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(2);

    private final Ledger ledger;
    private final Wakeups wakeups;
    private final Outcomes outcomes;
    private final Answers answers;

    public Waiting(Ledger ledger, Wakeups wakeups, Outcomes outcomes, Answers answers) {
        this.ledger = ledger;
        this.wakeups = wakeups;
        this.outcomes = outcomes;
        this.answers = answers;
    }

    public Answer answerTo(Query query) {
        Answer answer = answers.of(settled(query));
        if (answer.saying().resultExpired()) {
            throw new FailureException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    "The rows of this query are no longer kept.",
                    "Ask again, with a new Idempotency-Key if you sent one.");
        }
        return answer;
    }

    private QueryState settled(Query query) {
        Semaphore signalled = new Semaphore(0);
        try (Wakeups.Watch watch = wakeups.onSettled(query.id(), signalled::release)) {
            while (true) {
                QueryState state = look(query);
                if (!(state instanceof QueryState.Running)) {
                    return state;
                }
                signalled.tryAcquire(LOOK_AGAIN.toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw new FailureException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    "The gateway is stopping.",
                    "GET /queries/" + query.id() + " will have the answer.");
        }
    }

    /** A query that Redis has lost is still on its way through Kafka, but no sweep knows its deadline. */
    private QueryState look(Query query) {
        boolean isOverdue = Instant.now().isAfter(query.deadline());
        QueryState running = new QueryState.Running(query);
        try {
            Optional<QueryState> state = ledger.find(query.id());
            if (state.isEmpty() && isOverdue) {
                outcomes.timeOut(running);
            }
            return state.orElse(running);
        } catch (JedisException away) {
            if (isOverdue) {
                throw away;
            }
            return running;
        }
    }
}
