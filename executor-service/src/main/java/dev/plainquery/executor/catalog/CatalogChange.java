package dev.plainquery.executor.catalog;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.store.connections.StoredValues.ColumnValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;

/** One transaction's changes to a connection. Only differences are written, and with none the version stays. */
public final class CatalogChange {
    private final Handle handle;
    private final Snapshot before;
    private final Map<TableName, Optional<Table>> tables = new HashMap<>();
    private final List<ColumnValues> values = new ArrayList<>();
    private boolean changed;

    CatalogChange(Handle handle, Snapshot before) {
        this.handle = handle;
        this.before = before;
    }

    /** For rows of other tables that must be written together with this change. */
    public Handle handle() {
        return handle;
    }

    public Snapshot before() {
        return before;
    }

    public UUID connectionId() {
        return before.stamp().id();
    }

    /** The table as it stands in this change. */
    public Optional<Table> table(TableName name) {
        return tables.getOrDefault(name, stored(name));
    }

    public boolean hasBothEnds(Relationship key) {
        return hasColumns(key.from(), key.fromColumns()) && hasColumns(key.to(), key.toColumns());
    }

    private boolean hasColumns(TableName name, List<String> columns) {
        return table(name)
                .filter(table ->
                        columns.stream().allMatch(column -> table.column(column).isPresent()))
                .isPresent();
    }

    public void put(Table table) {
        tables.put(table.name(), Optional.of(table));
    }

    public void remove(TableName name) {
        tables.put(name, Optional.empty());
    }

    /** The column's profile must give a coverage for them; they are withdrawn when it no longer does. */
    public void putValues(ColumnValues columnValues) {
        values.add(columnValues);
    }

    public void putSettings(ConnectionSettings settings) {
        handle.execute("UPDATE connections SET settings = ? WHERE id = ?", Json.write(settings), connectionId());
        announce();
    }

    /** Moves the version for something written through {@link #handle}, so that every replica loads it. */
    public void announce() {
        changed = true;
    }

    ConnectionStamp write() {
        ConnectionStamp stamp = before.stamp();
        long next = stamp.catalogVersion() + 1;
        tables.entrySet().removeIf(entry -> entry.getValue().equals(stored(entry.getKey())));
        tables.keySet().forEach(this::withdrawValues);
        writeTables(next);
        if (!writeValues(next) && tables.isEmpty() && !changed) {
            return stamp;
        }
        handle.execute("UPDATE connections SET catalog_version = ? WHERE id = ?", next, stamp.id());
        return new ConnectionStamp(stamp.id(), stamp.name(), next, stamp.knowledgeVersion());
    }

    private Optional<Table> stored(TableName name) {
        return before.whole().catalog().table(name);
    }

    private void withdrawValues(TableName name) {
        Set<String> kept = columnsWithValues(table(name));
        columnsWithValues(stored(name)).stream()
                .filter(column -> !kept.contains(column))
                .forEach(column -> values.add(new ColumnValues(name, column, List.of())));
    }

    private static Set<String> columnsWithValues(Optional<Table> table) {
        return table.stream()
                .flatMap(found -> found.columns().stream())
                .filter(column ->
                        column.profile() != null && column.profile().coverage() != ColumnProfile.Coverage.NONE)
                .map(Column::name)
                .collect(Collectors.toSet());
    }

    private void writeTables(long version) {
        try (PreparedBatch batch = handle.prepareBatch("""
                INSERT INTO catalog_tables (connection_id, schema_name, table_name, version, definition) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (connection_id, schema_name, table_name)
                DO UPDATE SET version = excluded.version, definition = excluded.definition""")) {
            tables.forEach((name, table) -> batch.bind(0, connectionId())
                    .bind(1, name.schema())
                    .bind(2, name.name())
                    .bind(3, version)
                    .bind(4, table.map(Json::write).orElse(null))
                    .add());
            batch.execute();
        }
    }

    /** Returns whether any column's values differed from those stored. */
    private boolean writeValues(long version) {
        if (values.isEmpty()) {
            return false;
        }
        try (PreparedBatch batch = handle.prepareBatch("""
                INSERT INTO catalog_values AS stored (connection_id, schema_name, table_name, column_name, version, stored_values)
                VALUES (?, ?, ?, ?, ?, ?)
                ON CONFLICT (connection_id, schema_name, table_name, column_name)
                DO UPDATE SET version = excluded.version, stored_values = excluded.stored_values
                WHERE stored.stored_values <> excluded.stored_values""")) {
            for (ColumnValues column : values) {
                batch.bind(0, connectionId())
                        .bind(1, column.table().schema())
                        .bind(2, column.table().name())
                        .bind(3, column.column())
                        .bind(4, version)
                        .bindArray(5, String.class, column.values())
                        .add();
            }
            batch.execute();
        }
        return handle.select(
                        "SELECT EXISTS (SELECT FROM catalog_values WHERE connection_id = ? AND version = ?)",
                        connectionId(),
                        version)
                .mapTo(Boolean.class)
                .one();
    }
}
