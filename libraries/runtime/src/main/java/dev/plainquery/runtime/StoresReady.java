package dev.plainquery.runtime;

import dev.plainquery.store.Store;
import dev.plainquery.store.redis.Redis;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.jdbi.v3.core.JdbiException;
import redis.clients.jedis.exceptions.JedisException;

@Readiness
@Singleton
final class StoresReady implements HealthCheck {
    private final Store store;
    private final Redis redis;

    StoresReady(Store store, Redis redis) {
        this.store = store;
        this.redis = redis;
    }

    @Override
    public HealthCheckResponse call() {
        var response = HealthCheckResponse.named("stores");
        try {
            store.jdbi().useHandle(handle -> handle.execute("SELECT 1"));
            redis.client().ping();
            return response.up().build();
        } catch (JdbiException unreachable) {
            return response.withData("unreachable", "store").down().build();
        } catch (JedisException unreachable) {
            return response.withData("unreachable", "redis").down().build();
        }
    }
}
