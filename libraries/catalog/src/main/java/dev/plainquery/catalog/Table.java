package dev.plainquery.catalog;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A relation that the connection's login may read.
 *
 * @param uniqueKeys the unique keys other than the primary one
 * @param foreignKeys the relationships that start here
 * @param source set for a virtual table only
 */
public record Table(
        TableName name,
        Kind kind,
        List<Column> columns,
        List<String> primaryKey,
        List<List<String>> uniqueKeys,
        List<Relationship> foreignKeys,
        @Nullable Long rowEstimate,
        @Nullable String description,
        @Nullable VirtualSource source) {

    public enum Kind {
        TABLE,
        VIEW,
        MATERIALIZED_VIEW,
        VIRTUAL
    }

    public Optional<Column> column(String columnName) {
        return columns.stream()
                .filter(column -> column.name().equals(columnName))
                .findFirst();
    }

    /** Whether a declared key says that no two rows agree on all of these columns. */
    public boolean isUniqueOn(Collection<String> columnNames) {
        return (!primaryKey.isEmpty() && columnNames.containsAll(primaryKey))
                || uniqueKeys.stream().anyMatch(columnNames::containsAll);
    }

    /** The real table that holds its rows: itself, unless it is virtual. */
    public TableName storedIn() {
        return source == null ? name : source.base();
    }

    public Table withRowEstimate(@Nullable Long rows) {
        return new Table(name, kind, columns, primaryKey, uniqueKeys, foreignKeys, rows, description, source);
    }

    public Table withColumns(List<Column> newColumns) {
        return new Table(name, kind, newColumns, primaryKey, uniqueKeys, foreignKeys, rowEstimate, description, source);
    }

    public Table withForeignKeys(List<Relationship> newForeignKeys) {
        return new Table(name, kind, columns, primaryKey, uniqueKeys, newForeignKeys, rowEstimate, description, source);
    }

    public Table withDescription(@Nullable String newDescription) {
        return new Table(name, kind, columns, primaryKey, uniqueKeys, foreignKeys, rowEstimate, newDescription, source);
    }
}
