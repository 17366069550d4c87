package dev.plainquery.gateway.mcp;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an agent needs in order to write SQL over a table. */
record TableDescription(
        String name,
        @Nullable String description,
        List<Field> columns,
        List<String> primaryKey,
        List<Reference> foreignKeys) {
    record Field(
            String name,
            String type,
            List<String> allowedValues,
            @Nullable String description) {}

    record Reference(List<String> columns, String table, List<String> references) {}

    static TableDescription of(Table table, Catalog catalog) {
        return new TableDescription(
                catalog.label(table.name()),
                table.description(),
                table.columns().stream()
                        .map(column -> new Field(
                                column.name(), column.databaseType(), column.enumLabels(), column.description()))
                        .toList(),
                table.primaryKey(),
                table.foreignKeys().stream()
                        .map(key -> new Reference(key.fromColumns(), catalog.label(key.to()), key.toColumns()))
                        .toList());
    }
}
