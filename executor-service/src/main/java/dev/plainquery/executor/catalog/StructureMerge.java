package dev.plainquery.executor.catalog;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings a structure that was just read into the catalog, keeping what was profiled, inferred and written. */
public final class StructureMerge {
    /** Estimates drift all the time. A smaller move is not worth a new catalog version, or new samples. */
    private static final double NOTABLE_GROWTH = 0.2;

    private final CatalogChange change;
    private final Set<TableName> existing;
    private final WrittenDescriptions written;

    /** @param existing every relation that the database has now */
    public StructureMerge(CatalogChange change, Set<TableName> existing) {
        this.change = change;
        this.existing = existing;
        this.written = WrittenDescriptions.read(change);
    }

    /** Returns the tables that are new, or whose columns, keys or size have changed. */
    public Set<TableName> merge(List<Table> described) {
        Catalog before = change.before().whole().catalog();
        for (Table table : before.tables()) {
            if (!existing.contains(table.storedIn())) {
                change.remove(table.name());
            }
        }
        described.forEach(read -> change.put(written.appliedTo(
                merged(read, change.table(read.name()).filter(table -> table.source() == null)))));
        // A key to what the login cannot read would lead nowhere, and would give that name away.
        Stream.concat(before.tables().stream(), described.stream())
                .flatMap(table -> change.table(table.name()).stream())
                .filter(table -> !table.foreignKeys().isEmpty())
                .forEach(table -> change.put(withSoundKeys(table)));
        return described.stream()
                .map(Table::name)
                .filter(name -> !change.table(name)
                        .map(StructureMerge::shapeOf)
                        .equals(before.table(name).map(StructureMerge::shapeOf)))
                .collect(Collectors.toSet());
    }

    private static Table merged(Table read, Optional<Table> known) {
        Set<List<String>> declared =
                read.foreignKeys().stream().map(Relationship::fromColumns).collect(Collectors.toSet());
        Stream<Relationship> inferred = known.stream()
                .flatMap(table -> table.foreignKeys().stream())
                .filter(key -> !key.declared() && !declared.contains(key.fromColumns()));
        Table table = read.withForeignKeys(
                Stream.concat(read.foreignKeys().stream(), inferred).toList());
        Map<String, Column> knownColumns = known.stream()
                .flatMap(old -> old.columns().stream())
                .collect(Collectors.toMap(Column::name, column -> column));
        List<Column> columns = table.columns().stream()
                .map(column -> withProfile(table, column, knownColumns.get(column.name())))
                .toList();
        return table.withColumns(columns)
                .withRowEstimate(estimate(
                        read.rowEstimate(), known.map(Table::rowEstimate).orElse(null)));
    }

    private static Column withProfile(Table table, Column column, @Nullable Column known) {
        if (known != null && known.type() == column.type() && known.profile() != null) {
            return column.withProfile(known.semanticType(), known.profile());
        }
        return column.withProfile(SemanticTypes.of(table, column), null);
    }

    private static @Nullable Long estimate(@Nullable Long read, @Nullable Long known) {
        return read == null || (known != null && Math.abs(read - known) <= known * NOTABLE_GROWTH) ? known : read;
    }

    private static Table shapeOf(Table table) {
        return table.withDescription(null)
                .withColumns(table.columns().stream()
                        .map(column -> column.withDescription(null))
                        .toList());
    }

    private Table withSoundKeys(Table table) {
        return table.withForeignKeys(
                table.foreignKeys().stream().filter(change::hasBothEnds).toList());
    }
}
