package dev.plainquery.gateway.asking;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.query.Caller;
import dev.plainquery.gateway.http.Refusal;
import dev.plainquery.gateway.ledger.QuerySettings;
import dev.plainquery.gateway.redis.RedisScript;
import dev.plainquery.store.redis.Redis;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** Each caller's questions over the last minute, counted in Redis so that all gateways share the limit. */
@Singleton
public final class RateLimit {
    private static final RedisScript COUNT = RedisScript.named(RateLimit.class, "rate-limit.lua");
    private static final Duration WINDOW = Duration.ofMinutes(1);

    private final Redis redis;
    private final int limit;

    public RateLimit(Redis redis, QuerySettings settings) {
        this.redis = redis;
        this.limit = settings.rateLimit();
    }

    public void count(Caller caller) {
        if (limit <= 0) {
            return;
        }
        long waitMillis = COUNT.number(
                redis, List.of("plainquery:rate:" + caller.owner()), limit, WINDOW.toMillis(), UUID.randomUUID());
        if (waitMillis > 0) {
            throw Refusal.forNow(
                    ErrorCode.RATE_LIMITED,
                    "You have reached the limit of " + limit + " questions a minute.",
                    Math.ceilDiv(waitMillis, 1000));
        }
    }
}
