package dev.plainquery.executor.connections;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.access.GuardedDatabases;
import dev.plainquery.executor.catalog.CatalogStore;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.executor.refresh.Refresher;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sql.render.SqlRenderer;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Changes a connection's settings, once those that name its tables are known to fit them. */
@Singleton
public final class SettingsKeeper {
    private static final Duration PROBE_LIMIT = Duration.ofSeconds(10);

    private final CatalogStore catalogs;
    private final Refresher refresher;
    private final GuardedDatabases databases;

    public SettingsKeeper(CatalogStore catalogs, Refresher refresher, GuardedDatabases databases) {
        this.catalogs = catalogs;
        this.refresher = refresher;
        this.databases = databases;
    }

    public ConnectionSettings edit(Snapshot snapshot, SettingsEdit edit) {
        ConnectionSettings proposed = edit.appliedTo(snapshot.settings());
        if (edit.fields().has("field_registry")) {
            requireRegistry(proposed, snapshot.whole().catalog());
        }
        if (edit.fields().has("default_filters")) {
            GuardedDatabase database = databases.of(snapshot, Caller.LOCAL);
            proposed.defaultFilters().forEach((label, condition) -> requireFilter(database, label, condition));
        }
        // Applied again to the latest settings, so that an edit of other fields at the same time is not lost.
        Snapshot changed = catalogs.change(
                snapshot.stamp(),
                change -> change.putSettings(edit.appliedTo(change.before().settings())));
        return (edit.fields().has("field_registry") ? refresher.finish(changed, table -> true) : changed).settings();
    }

    private static void requireFilter(GuardedDatabase database, String label, String condition) {
        Catalog catalog = database.view().catalog();
        Table table = catalog.labelled(label)
                .filter(found -> catalog.label(found.name()).equals(label))
                .orElseThrow(() -> SettingsEdit.invalid(
                        "default_filters", "names \"" + label + "\", which is not how the catalog lists any table"));
        Grammar grammar = database.dialect().grammar();
        try {
            String rendered = new SqlRenderer(grammar).render(new SqlParser(grammar).expression(condition));
            GuardedQuery probe = database.guard()
                    .check("SELECT 1 FROM " + database.spell(table.name()) + " WHERE " + rendered, false);
            database.analyse(probe, Limits.of(0, PROBE_LIMIT));
        } catch (RejectedSqlException rejected) {
            throw new FailureException(
                    ErrorCode.INVALID_REQUEST,
                    "The default filter of \"" + label + "\" could not be used: " + rejected.getMessage(),
                    rejected.failure().hint());
        }
    }

    static void requireRegistry(ConnectionSettings settings, Catalog catalog) {
        if (settings.fieldRegistry() != null
                && catalog.labelled(settings.fieldRegistry()).isEmpty()) {
            throw SettingsEdit.invalid("field_registry", "must name a table of this connection");
        }
    }
}
