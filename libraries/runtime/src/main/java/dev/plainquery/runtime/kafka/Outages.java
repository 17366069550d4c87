package dev.plainquery.runtime.kafka;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;

/** Holds work back while Kafka, Redis, the store or another service restarts, instead of failing its question. */
final class Outages {
    private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(1);
    private static final Duration FIRST_DELAY = Duration.ofMillis(100);
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(2);

    private Outages() {}

    /** The work must be safe to repeat, as every handler is, since delivery is at least once. */
    static <T> T outlast(Supplier<T> work) {
        Instant lastTry = Instant.now().plus(LONGEST_OUTAGE);
        for (long delay = FIRST_DELAY.toNanos(); ; delay = Math.min(2 * delay, LONGEST_DELAY.toNanos())) {
            try {
                return work.get();
            } catch (RuntimeException exception) {
                if (!isOutage(exception) || Instant.now().isAfter(lastTry)) {
                    throw exception;
                }
                LockSupport.parkNanos(delay);
            }
        }
    }

    /** A user's database and the model report their own outages, as failures that the caller is told at once. */
    static boolean isOutage(Throwable exception) {
        if (exception instanceof FailureException known) {
            return known.failure().code() == ErrorCode.SERVICE_UNAVAILABLE;
        }
        return ExceptionUtils.stream(exception).anyMatch(cause -> switch (cause) {
            case JedisConnectionException lost -> true;
            case JedisDataException refusal ->
                String.valueOf(refusal.getMessage()).startsWith("LOADING");
            case SQLTransientConnectionException noConnection -> true;
            // Connection errors, and a server that is stopping or starting.
            case SQLException store -> String.valueOf(store.getSQLState()).matches("08...|57P0[123]");
            default -> false;
        });
    }
}
