package dev.plainquery.gateway.ledger;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Query;
import dev.plainquery.gateway.conversations.Conversations;
import dev.plainquery.gateway.conversations.Turn;
import dev.plainquery.gateway.http.Refusal;
import dev.plainquery.gateway.redis.RedisScript;
import dev.plainquery.gateway.signin.Identity;
import dev.plainquery.store.redis.Progress;
import dev.plainquery.store.redis.Redis;
import dev.plainquery.store.redis.Signals;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Each query's state in Redis, shared by all gateways. Every change is one script, so of the events, decisions,
 * cancellations and sweeps that race for a query, exactly one wins.
 */
@Singleton
public final class Ledger {
    /** Signals a pause or an ending, for those who need not hear of every step. */
    static final String QUERY_SETTLED = "plainquery:settled";

    private static final String RUNNING = "plainquery:deadlines:running";
    private static final String PAUSED = "plainquery:deadlines:paused";
    private static final long LIFETIME = Redis.QUERY_LIFETIME.toSeconds();
    private static final int MOST_OVERDUE_AT_ONCE = 500;
    private static final RedisScript ACCEPT = RedisScript.named(Ledger.class, "accept.lua");
    private static final RedisScript PAUSE = RedisScript.named(Ledger.class, "pause.lua");
    private static final RedisScript RESUME = RedisScript.named(Ledger.class, "resume.lua");
    private static final RedisScript END = RedisScript.named(Ledger.class, "end.lua");
    private static final RedisScript READ = RedisScript.named(Ledger.class, "read.lua");

    private final Redis redis;
    private final Conversations conversations;

    /** An idempotency key, and the request that it came with, both as digests. */
    public record Claim(String key, String fingerprint) {}

    /** An entry of the progress stream: a stage and a message, or a checkpoint. */
    public record Step(String id, Map<String, String> fields) {}

    public Ledger(Redis redis, Conversations conversations) {
        this.redis = redis;
        this.conversations = conversations;
    }

    /** A leg is the stretch between two pauses. Each has a deadline of its own, which therefore names it. */
    static long leg(Query query) {
        return query.deadline().toEpochMilli();
    }

    /** Returns the query's id, or that of the query that made the same claim earlier. */
    public String accept(Query query, String scope, @Nullable Claim claim, int mostRunning) {
        String id = query.id();
        List<String> keys = Stream.concat(
                        Stream.of(
                                queryKey(id),
                                Progress.stepsKey(id),
                                RUNNING,
                                "plainquery:reserve:" + query.caller().owner()),
                        Stream.ofNullable(claim).map(Ledger::claimKey))
                .toList();
        List<String> outcome = ACCEPT.texts(
                redis,
                keys,
                id,
                Json.write(query),
                leg(query),
                scope,
                LIFETIME,
                mostRunning,
                claim == null ? "" : claim.fingerprint());
        return switch (outcome.getFirst()) {
            case "repeated" -> outcome.getLast();
            case "mismatched" ->
                throw new FailureException(
                        ErrorCode.CONFLICT,
                        "This Idempotency-Key was used for a different request.",
                        "Use a new key for each request.");
            case "overloaded" ->
                throw Refusal.forNow(ErrorCode.OVERLOADED, "Plainquery has as many questions in hand as it takes.", 1);
            default -> id;
        };
    }

    /** Undoes an acceptance that the caller was never told of, so that they can try again under the same key. */
    public void withdraw(String id, @Nullable Claim claim) {
        Stream<String> keys = Stream.of(queryKey(id), Progress.stepsKey(id));
        redis.client()
                .del(Stream.concat(keys, Stream.ofNullable(claim).map(Ledger::claimKey))
                        .toArray(String[]::new));
        dropDeadline(id);
    }

    public void pause(QueryState.Paused pause) {
        String id = pause.query().id();
        PAUSE.number(
                redis,
                List.of(queryKey(id), Progress.stepsKey(id), RUNNING, PAUSED),
                id,
                Json.write(pause),
                leg(pause.query()),
                Json.write(ShownCheckpoint.of(pause)),
                pause.expiresAt().toEpochMilli(),
                LIFETIME,
                Signals.QUERY_CHANGED,
                QUERY_SETTLED);
    }

    /** False when the pause is over already. */
    public boolean resume(QueryState.Paused pause, Query resumed) {
        String id = resumed.id();
        return RESUME.number(
                        redis,
                        List.of(queryKey(id), RUNNING, PAUSED),
                        id,
                        Json.write(resumed),
                        leg(pause.query()),
                        leg(resumed))
                == 1;
    }

    /**
     * Records the ending and the conversation's turn, unless the query has ended already.
     *
     * @param onlyIfOverdue true to do nothing unless the query's time was up at the ending's instant
     */
    public boolean end(QueryState.Ended ending, Turn turn, boolean onlyIfOverdue) {
        Query query = ending.query();
        String id = query.id();
        List<String> keys =
                new ArrayList<>(List.of(queryKey(id), Progress.stepsKey(id), Progress.endingKey(id), RUNNING, PAUSED));
        keys.addAll(Conversations.keys(query.sessionId()));
        return END.number(
                        redis,
                        keys,
                        id,
                        Json.write(ending),
                        onlyIfOverdue ? ending.at().toEpochMilli() : "",
                        LIFETIME,
                        query.caller().owner(),
                        Json.write(conversations.kept(turn)),
                        conversations.mostExchanges(),
                        Signals.QUERY_CHANGED,
                        QUERY_SETTLED)
                == 1;
    }

    public Optional<QueryState> find(String id) {
        List<String> found = READ.texts(redis, List.of(queryKey(id), Progress.endingKey(id)));
        if (!found.get(2).isEmpty()) {
            return Optional.of(Json.read(found.get(2), QueryState.Ended.class));
        }
        if (!found.get(1).isEmpty()) {
            return Optional.of(Json.read(found.get(1), QueryState.Paused.class));
        }
        return found.get(0).isEmpty()
                ? Optional.empty()
                : Optional.of(new QueryState.Running(Json.read(found.get(0), Query.class)));
    }

    /** Another caller's query does not exist. */
    public QueryState own(String id, Identity identity) {
        return find(id).filter(state -> identity.reaches(state.query().caller().owner()))
                .orElseThrow(Ledger::missing);
    }

    public List<Step> stepsAfter(String id, @Nullable String lastStep) {
        return redis.client().xrange(Progress.stepsKey(id), lastStep == null ? "-" : "(" + lastStep, "+").stream()
                .map(entry -> new Step(entry.getID().toString(), entry.getFields()))
                .toList();
    }

    List<String> overdue(Instant now) {
        return Stream.of(RUNNING, PAUSED)
                .flatMap(key ->
                        redis
                                .client()
                                .zrangeByScore(key, 0, (double) now.toEpochMilli(), 0, MOST_OVERDUE_AT_ONCE)
                                .stream())
                .toList();
    }

    void dropDeadline(String id) {
        redis.client().zrem(RUNNING, id);
        redis.client().zrem(PAUSED, id);
    }

    public static FailureException missing() {
        return new FailureException(
                ErrorCode.NOT_FOUND,
                "There is no such query.",
                "A query is kept for a day. GET /queries lists earlier ones.");
    }

    private static String queryKey(String id) {
        return "plainquery:query:" + id + ":state";
    }

    private static String claimKey(Claim claim) {
        return "plainquery:claim:" + claim.key();
    }
}
