package dev.plainquery.sql.dialect.engine;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A primary, unique or foreign key, as a database lists it.
 *
 * @param target set for a foreign key only
 */
public record StoredKey(
        boolean primary, List<String> columns, @Nullable TableName target, List<String> targetColumns) {
    /** A table with those of its keys whose columns the login may read. */
    public static Table table(
            TableName name,
            Table.Kind kind,
            List<Column> columns,
            List<StoredKey> keys,
            @Nullable Long rows,
            @Nullable String comment) {
        Set<String> readable = columns.stream().map(Column::name).collect(Collectors.toSet());
        List<String> primaryKey = List.of();
        Set<List<String>> uniqueKeys = new LinkedHashSet<>();
        Set<Relationship> foreignKeys = new LinkedHashSet<>();
        for (StoredKey key : keys) {
            if (!readable.containsAll(key.columns())) {
                continue;
            }
            if (key.target() != null) {
                foreignKeys.add(new Relationship(name, key.columns(), key.target(), key.targetColumns(), true));
            } else if (key.primary()) {
                primaryKey = key.columns();
            } else {
                uniqueKeys.add(key.columns());
            }
        }
        uniqueKeys.remove(primaryKey);
        return new Table(
                name,
                kind,
                List.copyOf(columns),
                primaryKey,
                List.copyOf(uniqueKeys),
                List.copyOf(foreignKeys),
                rows,
                comment,
                null);
    }
}
