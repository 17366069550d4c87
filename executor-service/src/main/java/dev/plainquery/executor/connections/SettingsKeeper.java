package dev.plainquery.executor.connections;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.executor.catalog.CatalogStore;
import dev.plainquery.executor.refresh.Refresher;
import jakarta.inject.Singleton;

/** Changes a connection's settings, once those that name its tables are known to fit them. */
@Singleton
public final class SettingsKeeper {
    private final CatalogStore catalogs;
    private final Refresher refresher;

    public SettingsKeeper(CatalogStore catalogs, Refresher refresher) {
        this.refresher = refresher;
        this.catalogs = catalogs;
    }

    public ConnectionSettings edit(Snapshot snapshot, SettingsEdit edit) {
        ConnectionSettings proposed = edit.appliedTo(snapshot.settings());
        if (edit.fields().has("field_registry")) {
            requireRegistry(proposed, snapshot.whole().catalog());
        }
        // Applied again to the latest settings, so that an edit of other fields at the same time is not lost.
        Snapshot changed = catalogs.change(
                snapshot.stamp(),
                change -> change.putSettings(edit.appliedTo(change.before().settings())));
        return (edit.fields().has("field_registry") ? refresher.finish(changed, table -> true) : changed).settings();
    }

    static void requireRegistry(ConnectionSettings settings, Catalog catalog) {
        if (settings.fieldRegistry() != null
                && catalog.labelled(settings.fieldRegistry()).isEmpty()) {
            throw SettingsEdit.invalid("field_registry", "must name a table of this connection");
        }
    }
}
