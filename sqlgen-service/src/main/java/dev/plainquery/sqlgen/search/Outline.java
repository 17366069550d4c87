package dev.plainquery.sqlgen.search;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What search knows of a table. Profiling changes a catalog many times over, and leaves its outlines equal. */
record Outline(TableName name, @Nullable String description, List<Field> columns) {
    record Field(String name, @Nullable String description) {}

    static List<Outline> of(Catalog catalog) {
        return catalog.tables().stream()
                .map(table -> new Outline(
                        table.name(),
                        table.description(),
                        table.columns().stream()
                                .map(column -> new Field(column.name(), column.description()))
                                .toList()))
                .toList();
    }
}
