package dev.plainquery.sqlgen.planner;

import dev.plainquery.catalog.TableName;
import dev.plainquery.events.requests.NamesakeLookup;
import dev.plainquery.sqlgen.planner.plan.Condition.Not;
import dev.plainquery.sqlgen.planner.plan.Condition.OneOf;
import dev.plainquery.sqlgen.planner.plan.Condition.Some;
import dev.plainquery.sqlgen.planner.plan.Condition.Through;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Request;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide;
import dev.plainquery.sqlgen.planner.schema.Schema;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Notices that a name fits several things, such as two customers called Frank, whose figures must not be merged. */
final class Namesakes {
    private final Schema schema;
    private final Function<NamesakeLookup, NamesakeLookup.Found> database;

    /**
     * @param values the parts of the name, as stored
     * @param bearers words for each of the things, that fit no other
     */
    record Shared(TableGuide table, List<String> values, List<String> bearers) {}

    Namesakes(Schema schema, Function<NamesakeLookup, NamesakeLookup.Found> database) {
        this.schema = schema;
        this.database = database;
    }

    Optional<Shared> in(Request request) {
        Map<TableName, Map<String, String>> names = new LinkedHashMap<>();
        request.conditions().stream()
                .flatMap(condition ->
                        condition instanceof Not(Some some) ? some.conditions().stream() : Stream.of(condition))
                .flatMap(condition ->
                        condition instanceof Through through ? through.conditions().stream() : Stream.of(condition))
                .forEach(condition -> {
                    if (condition instanceof OneOf(Field field, List<String> values)
                            && values.size() == 1
                            && schema.identifies(field)) {
                        names.computeIfAbsent(field.table(), table -> new LinkedHashMap<>())
                                .put(field.column(), values.getFirst());
                    }
                });
        return names.entrySet().stream()
                .filter(name -> merges(request, name.getKey())
                        && mayRepeat(
                                schema.guide(name.getKey()), name.getValue().keySet()))
                .flatMap(name -> shared(schema.guide(name.getKey()), name.getValue()).stream())
                .findFirst();
    }

    /** To list or count the things of that name is fine: each stays itself. */
    private static boolean merges(Request request, TableName named) {
        boolean apart = Stream.concat(request.shown().stream(), request.groups().stream())
                .anyMatch(it -> it.equals(new Rows(named)) || it.equals(Aggregate.countOf(named)));
        return !apart
                && (request.hasTotals()
                        || request.shown().stream().anyMatch(it -> !it.table().equals(named)));
    }

    private static boolean mayRepeat(TableGuide table, Set<String> columns) {
        return !table.key().isEmpty()
                && !table.table().isUniqueOn(columns)
                && !table.hasNamesOfKinds()
                && columns.stream()
                        .flatMap(column -> table.column(column).stream())
                        .noneMatch(ColumnGuide::isSurelyUnique);
    }

    private Optional<Shared> shared(TableGuide table, Map<String, String> name) {
        List<String> labels =
                table.labels().stream().map(label -> label.field().column()).toList();
        List<String> columns =
                Stream.concat(labels.stream(), table.key().stream().limit(1)).toList();
        List<List<String>> rows = database.apply(
                        new NamesakeLookup(schema.catalog().label(table.name()), name, columns))
                .rows();
        List<String> fullNames = rows.stream()
                .map(row -> String.join(" ", row.subList(0, labels.size())))
                .toList();
        List<String> bearers = IntStream.range(0, rows.size())
                .mapToObj(row -> Collections.frequency(fullNames, fullNames.get(row)) == 1
                        ? fullNames.get(row)
                        : table.singular() + " id " + rows.get(row).getLast())
                .toList();
        return rows.size() > 1 ? Optional.of(new Shared(table, List.copyOf(name.values()), bearers)) : Optional.empty();
    }
}
