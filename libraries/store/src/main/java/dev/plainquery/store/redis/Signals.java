package dev.plainquery.store.redis;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import redis.clients.jedis.JedisPubSub;
import redis.clients.jedis.exceptions.JedisException;

/**
 * Wakes whoever waits on a query, on any replica. A signal holds the query's id and may be lost while Redis is away,
 * so a listener treats it as a hint and reads the state itself.
 */
public final class Signals implements AutoCloseable {
    /** A step was added, or the query paused or ended. */
    public static final String QUERY_CHANGED = "plainquery:changed";

    /** The query was cancelled or ran out of time: stop its statement. */
    public static final String QUERY_STOPPED = "plainquery:stopped";

    private static final Duration RECONNECT_DELAY = Duration.ofMillis(500);

    private final Redis redis;
    private final List<JedisPubSub> subscriptions = new CopyOnWriteArrayList<>();
    private volatile boolean closed;

    public Signals(Redis redis) {
        this.redis = redis;
    }

    /** The listener runs on the subscription's own thread, and must neither block nor throw. */
    public void listen(String channel, Consumer<String> listener) {
        JedisPubSub subscription = new JedisPubSub() {
            @Override
            public void onMessage(String source, String queryId) {
                listener.accept(queryId);
            }
        };
        subscriptions.add(subscription);
        Thread.ofPlatform().daemon().name(channel).start(() -> stayConnected(channel, subscription));
    }

    private void stayConnected(String channel, JedisPubSub subscription) {
        while (!closed) {
            try {
                redis.client().subscribe(subscription, channel);
            } catch (JedisException lost) {
                LockSupport.parkNanos(RECONNECT_DELAY.toNanos());
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        subscriptions.stream().filter(JedisPubSub::isSubscribed).forEach(JedisPubSub::unsubscribe);
    }
}
