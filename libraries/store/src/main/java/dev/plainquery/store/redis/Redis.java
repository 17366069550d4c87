package dev.plainquery.store.redis;

import java.net.URI;
import java.time.Duration;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.RedisClient;

/** Where conversations, progress and results live. Everything in it expires; losing it loses no knowledge. */
public final class Redis implements AutoCloseable {
    /** How long a query, its steps and its result can be fetched. It outlasts a pause, which expires after a day. */
    public static final Duration QUERY_LIFETIME = Duration.ofHours(25);

    private static final int MOST_CONNECTIONS = 64;

    private final RedisClient client;

    public Redis(URI url) {
        ConnectionPoolConfig pool = new ConnectionPoolConfig();
        pool.setMaxTotal(MOST_CONNECTIONS);
        pool.setMaxIdle(MOST_CONNECTIONS);
        pool.setMaxWait(Duration.ofSeconds(10));
        pool.setJmxEnabled(false);
        client = RedisClient.builder().fromURI(url).poolConfig(pool).build();
    }

    public RedisClient client() {
        return client;
    }

    @Override
    public void close() {
        client.close();
    }
}
