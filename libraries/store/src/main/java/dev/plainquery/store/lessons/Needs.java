package dev.plainquery.store.lessons;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.catalog.access.View;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What a lesson relies on. When a change of schema or policy takes some of it away, the lesson is retired.
 *
 * @param absent names that were wrong because the schema lacked them
 * @param known false for a lesson that was restored while its tables were missing
 */
public record Needs(List<TableUse> tables, List<String> absent, boolean known) {
    public static final Needs NOTHING = new Needs(List.of(), List.of(), true);
    public static final Needs UNKNOWN = new Needs(List.of(), List.of(), false);

    /** @param rowFilter a digest of the policy's condition on the table; empty where there was none */
    public record TableUse(TableName table, Map<String, ValueType> columns, String rowFilter) {}

    /** The named columns, which need not be all that is read, of tables that the view has. */
    public static Needs of(View view, Map<TableName, ? extends Collection<String>> columns) {
        List<TableUse> uses = new ArrayList<>();
        columns.forEach((name, used) -> {
            Map<String, ValueType> types = view.catalog().table(name).orElseThrow().columns().stream()
                    .filter(column -> used.contains(column.name()) && !view.masks(name, column.name()))
                    .collect(Collectors.toUnmodifiableMap(Column::name, Column::type));
            uses.add(new TableUse(name, types, rowFilter(view, name)));
        });
        return new Needs(List.copyOf(uses), List.of(), true);
    }

    /** The same, for a lesson that stops being true when one of these names comes to exist. */
    public Needs lacking(View view, List<String> names) {
        return new Needs(
                tables, names.stream().filter(name -> !exists(view, name)).toList(), known);
    }

    /** Whether the view has every table and column unmasked, each with a type of the same kind as before. */
    public boolean readableIn(View view) {
        return known
                && absent.stream().noneMatch(name -> exists(view, name))
                && tables.stream()
                        .allMatch(use -> view.catalog()
                                .table(use.table())
                                .filter(table -> use.columns().entrySet().stream()
                                        .allMatch(needed -> table.column(needed.getKey())
                                                .filter(column -> alike(column.type(), needed.getValue())
                                                        && !view.masks(use.table(), column.name()))
                                                .isPresent()))
                                .isPresent());
    }

    /** Whether they are readable, and their rows filtered as they were. */
    public boolean metBy(View view) {
        return readableIn(view)
                && tables.stream().allMatch(use -> use.rowFilter().equals(rowFilter(view, use.table())));
    }

    private boolean exists(View view, String name) {
        return !view.catalog().tablesNamed(name).isEmpty()
                || tables.stream()
                        .flatMap(use -> view.catalog().table(use.table()).stream())
                        .flatMap(table -> table.columns().stream())
                        .anyMatch(column -> column.name().equalsIgnoreCase(name));
    }

    private static boolean alike(ValueType first, ValueType second) {
        return first == second || (first.isNumber() && second.isNumber()) || (first.isTextual() && second.isTextual());
    }

    private static String rowFilter(View view, TableName table) {
        return Optional.ofNullable(view.rules().get(table))
                .map(TableRule::rows)
                .map(Digest::of)
                .orElse("");
    }
}
