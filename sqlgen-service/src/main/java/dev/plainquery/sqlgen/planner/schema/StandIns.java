package dev.plainquery.sqlgen.planner.schema;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.VirtualSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A virtual table that has every row and plain column of its real table, and the JSON fields besides, is what a
 * question means by that table. Kept side by side, the two would read as different things.
 */
final class StandIns {
    private final Catalog whole;
    private final Map<TableName, TableName> byRealTable = new HashMap<>();
    private final Catalog catalog;

    StandIns(Catalog whole) {
        this.whole = whole;
        for (Table table : whole.tables()) {
            realTableOf(table)
                    .flatMap(whole::table)
                    .filter(real -> real.columns().stream()
                            .allMatch(column -> column.type() == ValueType.JSON || carries(table, column)))
                    .ifPresent(real -> byRealTable.put(real.name(), table.name()));
        }
        this.catalog = byRealTable.isEmpty()
                ? whole
                : new Catalog(
                        whole.defaultSchema(),
                        whole.tables().stream()
                                .filter(table -> !byRealTable.containsKey(table.name()))
                                .map(this::redirected)
                                .toList());
    }

    /** Without the real tables that have a stand-in. */
    Catalog catalog() {
        return catalog;
    }

    Optional<Table> labelled(String label) {
        return whole.labelled(label)
                .flatMap(table -> catalog.table(byRealTable.getOrDefault(table.name(), table.name())));
    }

    /** What people call a table of {@link #catalog}. */
    static String spokenName(Table table, Catalog catalog) {
        return realTableOf(table)
                .filter(real -> catalog.table(real).isEmpty())
                .orElse(table.name())
                .name();
    }

    private static Optional<TableName> realTableOf(Table table) {
        return Optional.ofNullable(table.source())
                .filter(source -> source.kind() == null && source.steps().isEmpty())
                .map(VirtualSource::base);
    }

    private static boolean carries(Table virtual, Column column) {
        return virtual.column(column.name()).isPresent()
                && Objects.requireNonNull(virtual.source())
                                .origin(column.name())
                                .role()
                        == VirtualSource.Role.CARRIED;
    }

    private Table redirected(Table table) {
        return table.withForeignKeys(table.foreignKeys().stream()
                .map(key -> new Relationship(
                        key.from(),
                        key.fromColumns(),
                        byRealTable.getOrDefault(key.to(), key.to()),
                        key.toColumns(),
                        key.declared()))
                .filter(key ->
                        !key.from().equals(key.to()) || !key.fromColumns().equals(key.toColumns()))
                .toList());
    }
}
