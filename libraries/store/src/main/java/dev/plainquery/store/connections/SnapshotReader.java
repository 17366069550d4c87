package dev.plainquery.store.connections;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.access.OwnFields;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.ConnectionStamp;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** Reads one connection's snapshot within one transaction. */
final class SnapshotReader {
    private final Handle handle;
    private final ConnectionStamp stamp;

    private record Header(String databaseType, String defaultSchema, ConnectionSettings settings) {}

    SnapshotReader(Handle handle, ConnectionStamp stamp) {
        this.handle = handle;
        this.stamp = stamp;
    }

    static ConnectionStamp stamp(ResultSet row, StatementContext context) throws SQLException {
        return new ConnectionStamp(
                row.getObject("id", UUID.class),
                row.getString("name"),
                row.getLong("catalog_version"),
                row.getLong("knowledge_version"));
    }

    Snapshot read(@Nullable Snapshot known, OwnFields.Finder ownFields) {
        Header header = handle.select(
                        "SELECT database_type, default_schema, settings FROM connections WHERE id = ?", stamp.id())
                .map((row, context) -> new Header(
                        row.getString(1), row.getString(2), Json.read(row.getString(3), ConnectionSettings.class)))
                .one();
        return new Snapshot(
                stamp,
                header.databaseType(),
                header.settings(),
                catalog(header.defaultSchema(), known),
                policies(),
                glossary(),
                ownFields);
    }

    /** Unchanged tables stay the same objects, and an unchanged catalog the same catalog, so caches keep. */
    private Catalog catalog(String defaultSchema, @Nullable Snapshot known) {
        List<Map.Entry<TableName, Optional<Table>>> changes = handle.select(
                        "SELECT schema_name, table_name, definition FROM catalog_tables WHERE connection_id = ? AND version > ?",
                        stamp.id(),
                        known == null ? -1 : known.stamp().catalogVersion())
                .map((row, context) -> Map.entry(
                        new TableName(row.getString(1), row.getString(2)),
                        Optional.ofNullable(row.getString(3)).map(json -> Json.read(json, Table.class))))
                .list();
        Map<TableName, Table> tables = new HashMap<>();
        if (known != null) {
            Catalog before = known.whole().catalog();
            if (changes.isEmpty() && before.defaultSchema().equals(defaultSchema)) {
                return before;
            }
            before.tables().forEach(table -> tables.put(table.name(), table));
        }
        changes.forEach(change ->
                tables.compute(change.getKey(), (name, old) -> change.getValue().orElse(null)));
        return new Catalog(defaultSchema, tables.values());
    }

    private Map<String, Policy> policies() {
        return handle.select("SELECT role, definition FROM policies WHERE connection_id = ?", stamp.id())
                .map((row, context) -> Map.entry(row.getString(1), Json.read(row.getString(2), Policy.class)))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
    }

    private List<GlossaryEntry> glossary() {
        return handle.select("SELECT definition FROM glossary WHERE connection_id = ? ORDER BY term_key", stamp.id())
                .map((row, context) -> Json.read(row.getString(1), GlossaryEntry.class))
                .list();
    }
}
