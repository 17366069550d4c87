package dev.plainquery.store.connections;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.access.OwnFields;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.transaction.TransactionIsolationLevel;
import org.jspecify.annotations.Nullable;

/** Each connection's snapshot, kept in memory and brought up to date by loading only the tables that changed. */
public final class Snapshots {
    private static final String STAMPS = """
            SELECT c.id, c.name, c.catalog_version, coalesce(k.version, 0) AS knowledge_version
            FROM connections c LEFT JOIN knowledge_versions k ON k.connection_id = c.id
            """;

    private final Store store;
    private final OwnFields.Finder ownFields;
    private final Cache<UUID, Slot> slots =
            Caffeine.newBuilder().expireAfterAccess(Duration.ofHours(6)).build();

    private static final class Slot {
        final ReentrantLock loading = new ReentrantLock();
        volatile @Nullable Snapshot snapshot;
    }

    /** Callers whose rows are filtered see no JSON fields in these snapshots. */
    public Snapshots(Store store) {
        this(store, (connection, caller) -> OwnFields.NONE);
    }

    public Snapshots(Store store, OwnFields.Finder ownFields) {
        this.ownFields = ownFields;
        this.store = store;
    }

    /** The current versions of every connection, ordered by name. */
    public List<ConnectionStamp> stamps() {
        return store.jdbi()
                .withHandle(handle -> handle.createQuery(STAMPS + "ORDER BY c.name")
                        .map(SnapshotReader::stamp)
                        .list());
    }

    public Optional<ConnectionStamp> stamp(String name) {
        return store.jdbi()
                .withHandle(handle -> handle.select(STAMPS + "WHERE c.name = ?", name)
                        .map(SnapshotReader::stamp)
                        .findOne());
    }

    /** The current snapshot. To a caller whose role has no policy on it, a connection does not exist. */
    public Snapshot current(String name, Caller caller) {
        return find(name, caller).orElseThrow(() -> missing(name));
    }

    /** As {@link #current}, for a connection that may be gone. */
    public Optional<Snapshot> find(String name, Caller caller) {
        return stamp(name).flatMap(this::unlessDeleted).filter(snapshot -> snapshot.isOpenTo(caller));
    }

    /** The current snapshot of each connection that exists for the caller, ordered by name. */
    public List<Snapshot> openTo(Caller caller) {
        return stamps().stream()
                .flatMap(stamp -> unlessDeleted(stamp).stream())
                .filter(snapshot -> snapshot.isOpenTo(caller))
                .toList();
    }

    /** The connection as it stands now, whatever the stamp's versions. */
    public Snapshot latest(ConnectionStamp known) {
        return atLeast(
                stamp(known.name()).filter(now -> now.id().equals(known.id())).orElse(known));
    }

    /** A snapshot that is no older than the stamp. */
    public Snapshot atLeast(ConnectionStamp wanted) {
        Slot slot = slots.get(wanted.id(), id -> new Slot());
        Snapshot known = slot.snapshot;
        if (known != null && covers(known.stamp(), wanted)) {
            return known;
        }
        slot.loading.lock();
        try {
            Snapshot latest = slot.snapshot;
            if (latest == null || !covers(latest.stamp(), wanted)) {
                latest = load(wanted, latest);
                slot.snapshot = latest;
            }
            return latest;
        } finally {
            slot.loading.unlock();
        }
    }

    /** On a handle of its own: Jdbi would otherwise join the transaction of a catalog change on this thread. */
    private Snapshot load(ConnectionStamp wanted, @Nullable Snapshot known) {
        try (Handle own = store.jdbi().open()) {
            return own.inTransaction(TransactionIsolationLevel.REPEATABLE_READ, handle -> {
                ConnectionStamp current = handle.select(STAMPS + "WHERE c.id = ?", wanted.id())
                        .map(SnapshotReader::stamp)
                        .findOne()
                        .orElseThrow(() -> missing(wanted.name()));
                return new SnapshotReader(handle, current).read(known, ownFields);
            });
        }
    }

    private Optional<Snapshot> unlessDeleted(ConnectionStamp stamp) {
        try {
            return Optional.of(atLeast(stamp));
        } catch (FailureException deleted) {
            return Optional.empty();
        }
    }

    private static boolean covers(ConnectionStamp known, ConnectionStamp wanted) {
        return known.catalogVersion() >= wanted.catalogVersion()
                && known.knowledgeVersion() >= wanted.knowledgeVersion();
    }

    private static FailureException missing(String name) {
        return new FailureException(
                ErrorCode.NOT_FOUND, "There is no connection called \"" + name + "\".", "GET /connections lists them.");
    }
}
