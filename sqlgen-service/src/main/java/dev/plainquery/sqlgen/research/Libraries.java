package dev.plainquery.sqlgen.research;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.requests.ValueLookup;
import dev.plainquery.runtime.http.Service;
import dev.plainquery.runtime.http.ServiceClient;
import dev.plainquery.sqlgen.embeddings.Embeddings;
import dev.plainquery.sqlgen.search.SchemaSearch;
import dev.plainquery.sqlgen.values.ValueIndex;
import dev.plainquery.store.Store;
import dev.plainquery.store.connections.StoredValues;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jboss.logging.Logger;

/** Keeps each connection's indexes in step with its catalog, loading only what changed. */
@Singleton
public final class Libraries {
    private static final Logger LOG = Logger.getLogger(Libraries.class);

    private final StoredValues storedValues;
    private final ServiceClient services;
    private final Embeddings embeddings;
    private final ResearchSettings settings;
    private final Cache<UUID, Shelf> shelves =
            Caffeine.newBuilder().expireAfterAccess(Duration.ofHours(6)).build();

    private static final class Shelf {
        final ReentrantLock updating = new ReentrantLock();
        final ValueIndex values = new ValueIndex();
        final Map<String, ViewIndexes> byRole = new ConcurrentHashMap<>();
        volatile long valuesVersion = -1;
    }

    Libraries(Store store, ServiceClient services, Embeddings embeddings, ResearchSettings settings) {
        this.storedValues = new StoredValues(store);
        this.services = services;
        this.embeddings = embeddings;
        this.settings = settings;
    }

    public Library of(Snapshot snapshot, Caller caller) {
        Shelf shelf = shelves.get(snapshot.stamp().id(), id -> new Shelf());
        View view = snapshot.viewFor(caller);
        ViewIndexes indexes = shelf.byRole.get(caller.role());
        if (indexes == null
                || !indexes.areOf(view)
                || shelf.valuesVersion < snapshot.stamp().catalogVersion()) {
            indexes = update(shelf, snapshot, view, caller.role());
        }
        return new Library(
                indexes, shelf.values.finder(indexes.searchable(), lookup -> lookUp(snapshot, caller, lookup)));
    }

    /** Lets go of the indexes of connections that have been deleted. */
    void keepOnly(Set<UUID> connections) {
        shelves.asMap().keySet().retainAll(connections);
    }

    private ViewIndexes update(Shelf shelf, Snapshot snapshot, View view, String role) {
        shelf.updating.lock();
        try {
            long version = snapshot.stamp().catalogVersion();
            if (shelf.valuesVersion < version) {
                storedValues.forEachChanged(snapshot.stamp().id(), shelf.valuesVersion, version, shelf.values::replace);
                shelf.values.publish(snapshot.whole().catalog());
                shelf.valuesVersion = version;
            }
            ViewIndexes indexes = shelf.byRole.get(role);
            if (indexes == null || !indexes.areOf(view)) {
                SchemaSearch search = indexes != null && indexes.search().serves(view.catalog())
                        ? indexes.search()
                        : new SchemaSearch(view.catalog(), embeddings);
                indexes = new ViewIndexes(snapshot, view, search, settings.schemaTokens());
                shelf.byRole.put(role, indexes);
            }
            return indexes;
        } finally {
            shelf.updating.unlock();
        }
    }

    /** A value that cannot be confirmed is not used. Whatever is wrong will show when the query itself runs. */
    private ValueLookup.Found lookUp(Snapshot snapshot, Caller caller, ValueLookup lookup) {
        String path = "/connections/" + ServiceClient.segment(snapshot.stamp().name()) + "/value-lookup";
        try {
            return services.post(Service.EXECUTOR, path, caller, lookup, ValueLookup.Found.class);
        } catch (FailureException refused) {
            LOG.debugf("Values could not be looked up: %s", refused.failure().code());
            return new ValueLookup.Found(List.of());
        }
    }
}
