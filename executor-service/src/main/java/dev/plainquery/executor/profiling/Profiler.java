package dev.plainquery.executor.profiling;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.executor.catalog.CatalogStore;
import dev.plainquery.executor.database.Databases;
import dev.plainquery.executor.profiling.ProfileQueue.Entry;
import dev.plainquery.executor.profiling.TableProfiler.Profiled;
import dev.plainquery.store.Store;
import dev.plainquery.store.connections.Snapshots;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.Handle;

/** Works through the profile queue behind the scenes, a batch at a time, on one replica for each connection. */
@Singleton
public final class Profiler {
    private static final Logger LOG = Logger.getLogger(Profiler.class);

    /** Each batch moves the catalog's version, and with it every replica's indexes, so batches are long. */
    private static final Duration BATCH_TIME = Duration.ofSeconds(10);

    private static final int BATCH_VALUES = 250_000;
    private static final int MOST_CONNECTION_VALUES = 2_000_000;
    private static final int MOST_DATABASES_AT_ONCE = 2;

    private final Store store;
    private final Snapshots snapshots;
    private final CatalogStore catalogs;
    private final Databases databases;
    private final Semaphore turns = new Semaphore(MOST_DATABASES_AT_ONCE, true);
    /** For each connection that is being worked on, how often it has been woken since its queue was last read. */
    private final Map<UUID, Integer> wakings = new ConcurrentHashMap<>();

    private volatile boolean stopped;

    public Profiler(Store store, Snapshots snapshots, CatalogStore catalogs, Databases databases) {
        this.store = store;
        this.snapshots = snapshots;
        this.catalogs = catalogs;
        this.databases = databases;
    }

    /** Starts on whatever is queued for a connection, and returns at once. */
    public void wake(ConnectionStamp connection) {
        if (wakings.merge(connection.id(), 1, Integer::sum) == 1) {
            Thread.ofVirtual().name("profiler").start(() -> drain(connection));
        }
    }

    private void drain(ConnectionStamp connection) {
        try {
            do {
                wakings.put(connection.id(), 1);
            } while (!stopped && (takeTurn(connection) || !wakings.remove(connection.id(), 1)));
        } catch (RuntimeException exception) {
            wakings.remove(connection.id());
            boolean deleted = exception instanceof FailureException known
                    && known.failure().code() == ErrorCode.NOT_FOUND;
            if (!stopped && !deleted) {
                LOG.warnf(
                        "Profiling of %s has stopped and will be resumed: %s",
                        connection.name(), exception.getClass().getSimpleName());
                LOG.debug("The cause", exception);
            }
        }
    }

    /** Returns whether there was work. The store's lock is let go by itself if this replica dies. */
    private boolean takeTurn(ConnectionStamp connection) {
        long lock = connection.id().getMostSignificantBits();
        turns.acquireUninterruptibly();
        try (Handle handle = store.jdbi().open()) {
            if (!handle.select("SELECT pg_try_advisory_lock(?)", lock)
                    .mapTo(Boolean.class)
                    .one()) {
                return false;
            }
            try {
                return runBatch(handle, connection);
            } finally {
                handle.execute("SELECT pg_advisory_unlock(?)", lock);
            }
        } finally {
            turns.release();
        }
    }

    private boolean runBatch(Handle handle, ConnectionStamp connection) {
        List<Entry> queued = ProfileQueue.entries(handle, connection.id());
        if (queued.isEmpty()) {
            return false;
        }
        Snapshot snapshot = snapshots.latest(connection);
        List<Entry> unsampled =
                queued.stream().filter(entry -> !entry.sampled()).toList();
        if (unsampled.isEmpty()) {
            inferKeys(snapshot, queued);
        } else {
            sample(snapshot, unsampled, MOST_CONNECTION_VALUES - valuesKept(handle, connection.id()));
        }
        return true;
    }

    /** The stored values that sampling is not about to replace. */
    private static long valuesKept(Handle handle, UUID connectionId) {
        return handle.select("""
                        SELECT coalesce(sum(value_count), 0) FROM catalog_values
                        LEFT JOIN profile_queue USING (connection_id, schema_name, table_name)
                        WHERE connection_id = ? AND sampled IS NOT FALSE""", connectionId).mapTo(Long.class).one();
    }

    private void sample(Snapshot snapshot, List<Entry> entries, long valuesLeft) {
        TableProfiler profiler = new TableProfiler(databases.of(snapshot), valuesLeft);
        Instant end = Instant.now().plus(BATCH_TIME);
        Map<Entry, Profiled> batch = new HashMap<>();
        int values = 0;
        for (Entry entry : entries) {
            Profiled profiled = snapshot.whole()
                    .catalog()
                    .table(entry.table())
                    .map(profiler::profile)
                    .orElse(Profiled.NOTHING);
            batch.put(entry, profiled);
            values += profiled.values().stream()
                    .mapToInt(column -> column.values().size())
                    .sum();
            if (stopped || values > BATCH_VALUES || Instant.now().isAfter(end)) {
                break;
            }
        }
        catalogs.change(snapshot.stamp(), change -> {
            Set<TableName> current = ProfileQueue.markSampled(change.handle(), batch.keySet());
            batch.forEach((entry, profiled) -> change.table(entry.table())
                    .filter(table -> current.contains(table.name()))
                    .ifPresent(table -> {
                        change.put(withProfiles(table, profiled));
                        profiled.values().forEach(change::putValues);
                    }));
        });
    }

    /** Descriptions may have been edited while the sample was read, so only the profiles are taken from it. */
    private static Table withProfiles(Table table, Profiled profiled) {
        Map<String, Column> sampled =
                profiled.columns().stream().collect(Collectors.toMap(Column::name, column -> column));
        Table updated = table.withColumns(table.columns().stream()
                .map(column -> {
                    Column found = sampled.getOrDefault(column.name(), column);
                    return column.withProfile(found.semanticType(), found.profile());
                })
                .toList());
        // Where the database has an estimate it stays, since a refresh would take a differing count for growth.
        boolean counted = profiled.rowCount() != null
                && (table.rowEstimate() == null || table.rowEstimate() == 0 || table.kind() == Table.Kind.VIEW);
        return counted ? updated.withRowEstimate(profiled.rowCount()) : updated;
    }

    private void inferKeys(Snapshot snapshot, List<Entry> entries) {
        Map<TableName, List<Relationship>> inferred = new KeyInference(
                        databases.of(snapshot), snapshot.whole().catalog())
                .around(entries.stream().map(Entry::table).collect(Collectors.toSet()));
        catalogs.change(snapshot.stamp(), change -> {
            ProfileQueue.remove(change.handle(), entries);
            inferred.forEach((name, keys) -> change.table(name)
                    .map(table -> table.withForeignKeys(Stream.concat(
                                    table.foreignKeys().stream().filter(Relationship::declared),
                                    keys.stream().filter(change::hasBothEnds))
                            .toList()))
                    .ifPresent(change::put));
        });
    }

    @PreDestroy
    public void stop() {
        stopped = true;
    }
}
