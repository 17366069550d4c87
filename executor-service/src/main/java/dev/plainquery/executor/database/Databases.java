package dev.plainquery.executor.database;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.executor.ExecutorSettings;
import dev.plainquery.sql.dialect.engine.Session;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** The way to every user's database: one pool for each connection, replaced when its credentials change. */
@Singleton
public final class Databases {
    private static final Duration LONGEST_IDLE = Duration.ofMinutes(1);

    private final CredentialStore credentialStore;
    private final ExecutorSettings settings;
    private final Map<UUID, Entry> pools = new ConcurrentHashMap<>();

    /** @param checkedVersion the catalog version up to which the pool's credentials are known to be current */
    private record Entry(SessionPool pool, long checkedVersion) {}

    public Databases(CredentialStore credentialStore, ExecutorSettings settings) {
        this.credentialStore = credentialStore;
        this.settings = settings;
    }

    public Database of(Snapshot snapshot) {
        return new Database(pool(snapshot.stamp()), snapshot, settings);
    }

    /** A session outside any pool, for credentials that are not saved yet. */
    public Session signIn(Credentials credentials) {
        return credentials.signIn(bufferBytes());
    }

    private SessionPool pool(ConnectionStamp stamp) {
        long version = stamp.catalogVersion();
        Entry known = pools.get(stamp.id());
        if (known != null && known.checkedVersion() >= version) {
            return known.pool();
        }
        Entry read = new Entry(
                new SessionPool(credentialStore.of(stamp.id()), settings.databaseSessions(), bufferBytes()), version);
        return Objects.requireNonNull(pools.merge(stamp.id(), read, Databases::current))
                .pool();
    }

    private static Entry current(Entry held, Entry read) {
        if (held.checkedVersion() >= read.checkedVersion()) {
            return held;
        }
        if (held.pool().credentials().equals(read.pool().credentials())) {
            return new Entry(held.pool(), read.checkedVersion());
        }
        held.pool().close();
        return read;
    }

    /** A database's text for a value can be twice as long as the answer's, as with binary. */
    private long bufferBytes() {
        return 2 * settings.resultBytes();
    }

    public void close(UUID connectionId) {
        Entry entry = pools.remove(connectionId);
        if (entry != null) {
            entry.pool().close();
        }
    }

    /** Closes idle sessions, and the pools of connections that another replica has deleted. */
    public void tidy(Set<UUID> existing) {
        pools.keySet().stream().filter(id -> !existing.contains(id)).forEach(this::close);
        pools.values().forEach(entry -> entry.pool().closeIdle(LONGEST_IDLE));
    }

    @PreDestroy
    public void closeAll() {
        tidy(Set.of());
    }
}
