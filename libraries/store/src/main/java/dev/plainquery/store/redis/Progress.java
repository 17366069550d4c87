package dev.plainquery.store.redis;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Stage;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import redis.clients.jedis.params.SetParams;

/** Each query's steps, in a Redis stream that any gateway can serve or resume. */
public final class Progress {
    private static final String APPEND_UNLESS_ENDED = """
            if redis.call('EXISTS', KEYS[2]) == 1 then return 0 end
            redis.call('XADD', KEYS[1], '*', 'stage', ARGV[1], 'message', ARGV[2])
            redis.call('EXPIRE', KEYS[1], ARGV[3])
            if redis.call('EXISTS', KEYS[3]) == 1 then redis.call('PUBLISH', ARGV[4], ARGV[5]) end
            return 1
            """;

    private final Redis redis;

    /** The query has been answered, cancelled or timed out already, so there is nothing left to do for it. */
    public static final class QueryEnded extends RuntimeException {
        public QueryEnded() {
            super(null, null, false, false);
        }
    }

    public Progress(Redis redis) {
        this.redis = redis;
    }

    /** A stream of entries with the fields {@code stage} and {@code message}. */
    public static String stepsKey(String queryId) {
        return "plainquery:query:" + queryId + ":steps";
    }

    /** Written once, by a gateway, when the query ends. */
    public static String endingKey(String queryId) {
        return "plainquery:query:" + queryId + ":ending";
    }

    /** From now on each step of this query is signalled. Those of a query that nobody streams wake no gateway. */
    public void follow(String queryId) {
        redis.client().set(followedKey(queryId), "", SetParams.setParams().ex(Redis.QUERY_LIFETIME.toSeconds()));
    }

    private static String followedKey(String queryId) {
        return "plainquery:query:" + queryId + ":followed";
    }

    /** Reports a step as it begins. This is also where a worker learns that it should stop: by an exception. */
    public void begin(Query query, Stage stage, String message) {
        if (Instant.now().isAfter(query.deadline())) {
            throw new FailureException(
                    ErrorCode.TIMED_OUT, "The question was not answered in time.", "Ask again, or ask for less.");
        }
        Object appended = redis.client()
                .eval(
                        APPEND_UNLESS_ENDED,
                        List.of(stepsKey(query.id()), endingKey(query.id()), followedKey(query.id())),
                        List.of(
                                stage.name().toLowerCase(Locale.ROOT),
                                message,
                                String.valueOf(Redis.QUERY_LIFETIME.toSeconds()),
                                Signals.QUERY_CHANGED,
                                query.id()));
        if (appended.equals(0L)) {
            throw new QueryEnded();
        }
    }
}
