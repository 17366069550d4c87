package dev.plainquery.sql.mending;

import dev.plainquery.catalog.Table;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.CommonTable;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.Relation.Join;
import dev.plainquery.sql.tree.Trees;
import java.util.List;
import java.util.stream.Stream;

/** Keeps a query's names and stars meaning what they did when it gains tables. */
final class NewTables {
    private NewTables() {}

    static boolean fit(List<Table> tables, ResolvedQuery resolved) {
        return tables.isEmpty()
                || (namesInUse(resolved)
                                .noneMatch(name -> tables.stream()
                                        .anyMatch(table -> table.name().name().equalsIgnoreCase(name.value())))
                        && !takesEveryColumn(resolved));
    }

    private static Stream<Name> namesInUse(ResolvedQuery resolved) {
        return Stream.concat(
                resolved.sources().stream().flatMap(source -> source.name().stream()),
                Trees.find(resolved.query(), CommonTable.class).stream().map(CommonTable::name));
    }

    /** A bare star, or a join by the names of columns, would take in those of a new table. */
    private static boolean takesEveryColumn(ResolvedQuery resolved) {
        return Trees.find(resolved.query(), Join.class).stream()
                        .anyMatch(join -> join.natural() || !join.using().isEmpty())
                || Trees.find(resolved.query(), Select.class).stream()
                        .flatMap(select -> select.items().stream())
                        .anyMatch(item -> item.expression() instanceof Star star
                                && star.qualifier().isEmpty());
    }

    /** Qualifies each bare column that one of the tables has too. */
    static void makeRoomFor(List<Table> tables, ResolvedQuery resolved, Edits edits) {
        for (ColumnReference reference : Trees.find(resolved.query(), ColumnReference.class)) {
            if (reference.qualifier().isEmpty()
                    && tables.stream()
                            .flatMap(table -> table.columns().stream())
                            .anyMatch(column -> column.name()
                                    .equalsIgnoreCase(reference.name().value()))) {
                resolved.column(reference)
                        .flatMap(column -> column.source().map(source -> source.reference(column.name())))
                        .ifPresent(qualified -> edits.change(reference, rebuilt -> qualified));
            }
        }
    }
}
