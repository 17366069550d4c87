package dev.plainquery.store.redis;

import java.net.URI;
import java.time.Duration;
import javax.net.ssl.SSLParameters;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.util.JedisURIHelper;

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
        client = RedisClient.builder()
                .hostAndPort(JedisURIHelper.getHostAndPort(url))
                .clientConfig(signIn(url))
                .poolConfig(pool)
                .build();
    }

    /** Given only a URL, Jedis would take a trusted certificate of any other host. */
    private static JedisClientConfig signIn(URI url) {
        SSLParameters tls = new SSLParameters();
        tls.setEndpointIdentificationAlgorithm("HTTPS");
        return DefaultJedisClientConfig.builder()
                .user(JedisURIHelper.getUser(url))
                .password(JedisURIHelper.getPassword(url))
                .database(JedisURIHelper.getDBIndex(url))
                .ssl(JedisURIHelper.isRedisSSLScheme(url))
                .sslParameters(tls)
                .build();
    }

    public RedisClient client() {
        return client;
    }

    @Override
    public void close() {
        client.close();
    }
}
