package dev.plainquery.executor.catalog;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.store.Store;
import dev.plainquery.store.connections.Snapshots;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/** Changes what is stored about a connection, one change at a time across all replicas. */
@Singleton
public final class CatalogStore {
    /** A change holds one of the store's connections while it reads the snapshot on another; many could starve. */
    private static final int MOST_AT_ONCE = 4;

    private final Store store;
    private final Snapshots snapshots;
    private final Semaphore turns = new Semaphore(MOST_AT_ONCE, true);

    public CatalogStore(Store store, Snapshots snapshots) {
        this.store = store;
        this.snapshots = snapshots;
    }

    /** Applies the action to the latest state, whatever the stamp's version, and returns the state that results. */
    public Snapshot change(ConnectionStamp stamp, Consumer<CatalogChange> action) {
        return change(stamp.name(), handle -> stamp.id(), action);
    }

    /** @param saving writes the connection's row in the change's own transaction, and gives its id */
    public Snapshot change(String name, Function<Handle, UUID> saving, Consumer<CatalogChange> action) {
        turns.acquireUninterruptibly();
        try {
            return snapshots.atLeast(store.jdbi().inTransaction(handle -> {
                CatalogChange change = new CatalogChange(handle, locked(handle, saving.apply(handle), name));
                action.accept(change);
                return change.write();
            }));
        } finally {
            turns.release();
        }
    }

    private Snapshot locked(Handle handle, UUID id, String name) {
        long version = handle.select("SELECT catalog_version FROM connections WHERE id = ? FOR NO KEY UPDATE", id)
                .mapTo(Long.class)
                .findOne()
                .orElseThrow(() -> new FailureException(ErrorCode.NOT_FOUND, "The connection has been deleted."));
        ConnectionStamp stamp = new ConnectionStamp(id, name, version, 0);
        // At version 0 the row is this transaction's own, and no other reader can see it yet.
        return version == 0
                ? new Snapshot(stamp, "", ConnectionSettings.DEFAULTS, new Catalog("", List.of()), Map.of(), List.of())
                : snapshots.atLeast(stamp);
    }
}
