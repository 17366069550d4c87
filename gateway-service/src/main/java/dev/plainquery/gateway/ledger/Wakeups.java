package dev.plainquery.gateway.ledger;

import dev.plainquery.store.redis.Signals;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Passes Redis's signals on to whoever waits in this gateway. Two subscriptions serve any number of them. */
@Startup
@Singleton
public final class Wakeups {
    private final Map<String, List<Runnable>> onEveryStep = new ConcurrentHashMap<>();
    private final Map<String, List<Runnable>> onSettling = new ConcurrentHashMap<>();

    public interface Watch extends AutoCloseable {
        @Override
        void close();
    }

    public Wakeups(Signals signals) {
        signals.listen(
                Signals.QUERY_CHANGED,
                id -> onEveryStep.getOrDefault(id, List.of()).forEach(Runnable::run));
        signals.listen(
                Ledger.QUERY_SETTLED,
                id -> onSettling.getOrDefault(id, List.of()).forEach(Runnable::run));
    }

    /** The listener must neither block nor throw. */
    public Watch onChange(String queryId, Runnable listener) {
        return watch(onEveryStep, queryId, listener);
    }

    /** As {@link #onChange}, for pauses and endings alone. */
    public Watch onSettled(String queryId, Runnable listener) {
        return watch(onSettling, queryId, listener);
    }

    private static Watch watch(Map<String, List<Runnable>> listeners, String queryId, Runnable listener) {
        listeners.compute(queryId, (id, known) -> {
            List<Runnable> all = known == null ? new CopyOnWriteArrayList<>() : known;
            all.add(listener);
            return all;
        });
        return () -> listeners.computeIfPresent(queryId, (id, all) -> {
            all.remove(listener);
            return all.isEmpty() ? null : all;
        });
    }
}
