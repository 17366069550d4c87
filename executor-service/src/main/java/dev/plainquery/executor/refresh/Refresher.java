package dev.plainquery.executor.refresh;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.executor.catalog.CatalogChange;
import dev.plainquery.executor.catalog.CatalogStore;
import dev.plainquery.executor.catalog.StructureMerge;
import dev.plainquery.executor.database.Database;
import dev.plainquery.executor.database.Databases;
import dev.plainquery.executor.documents.DocumentKeeper;
import dev.plainquery.executor.profiling.ProfileQueue;
import dev.plainquery.executor.profiling.Profiler;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

/** Keeps a catalog in step with its database. */
@Singleton
public final class Refresher {
    private final Databases databases;
    private final CatalogStore catalogs;
    private final Profiler profiler;
    private final DocumentKeeper documents;
    private final LoadingCache<UUID, Allowance> allowances = Caffeine.newBuilder()
            .expireAfterAccess(Duration.ofMinutes(10))
            .build(id -> new Allowance(Clock.systemUTC()));

    /** Which tables have their values read again. */
    public enum Resampling {
        CHANGED,
        ALL
    }

    public Refresher(Databases databases, CatalogStore catalogs, Profiler profiler, DocumentKeeper documents) {
        this.databases = databases;
        this.catalogs = catalogs;
        this.profiler = profiler;
        this.documents = documents;
    }

    /** Reads the whole structure. */
    public Snapshot refresh(Snapshot snapshot, Resampling resampling) {
        return reread(snapshot, name -> true, resampling);
    }

    /**
     * For a query that names something unknown. Finds the relations that have come or gone, which is how a renamed
     * one shows, and reads those and the suspects. Past a bounded rate it gives the snapshot back as it is.
     */
    public Snapshot catchUp(Snapshot snapshot, Set<TableName> suspects) {
        if (!Objects.requireNonNull(allowances.get(snapshot.stamp().id())).take()) {
            return snapshot;
        }
        Catalog known = snapshot.whole().catalog();
        return reread(
                snapshot, name -> suspects.contains(name) || known.table(name).isEmpty(), Resampling.CHANGED);
    }

    public Snapshot reread(Snapshot snapshot, Predicate<TableName> wanted, Resampling resampling) {
        Database database = databases.of(snapshot);
        Set<TableName> existing = database.relations();
        List<Table> described =
                database.describe(existing.stream().filter(wanted).toList());
        Set<TableName> resampled = new HashSet<>();
        Snapshot merged = catalogs.change(
                snapshot.stamp(), change -> resampled.addAll(merge(change, existing, described, resampling)));
        return finish(merged, resampled::contains);
    }

    /**
     * The part of a refresh that is written in one transaction. {@link #finish} must follow.
     *
     * @return the tables whose values are to be read again
     */
    public static Collection<TableName> merge(
            CatalogChange change, Set<TableName> existing, List<Table> described, Resampling resampling) {
        Set<TableName> changed = new StructureMerge(change, existing).merge(described);
        Collection<TableName> resampled = resampling == Resampling.ALL
                ? described.stream().map(Table::name).toList()
                : changed;
        ProfileQueue.add(change, resampled);
        return resampled;
    }

    /** Looks into the documents of the resampled tables at once, since questions need their fields, and profiles later. */
    public Snapshot finish(Snapshot merged, Predicate<TableName> resampled) {
        Snapshot discovered = documents.rediscover(merged, resampled);
        profiler.wake(discovered.stamp());
        return discovered;
    }
}
