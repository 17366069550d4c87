package dev.plainquery.sql.grain;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.RowLimit;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.FunctionTable;
import dev.plainquery.sql.tree.Relation.Join;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Tells, from keys and equalities, whether a select's joins can repeat the rows of one of its sources. */
public final class Repetition {
    private final ResolvedQuery resolved;
    private final IdentityHashMap<RowSource, Boolean> known = new IdentityHashMap<>();

    /** A column that equals something computed from these sources alone. */
    private record Equality(ResolvedColumn column, Set<RowSource> from) {}

    public Repetition(ResolvedQuery resolved) {
        this.resolved = resolved;
    }

    /** Whether it is certain that each row of the source meets at most one row of every other source. */
    public boolean isOncePerRow(Select select, RowSource source) {
        Boolean once = known.get(source);
        if (once == null) {
            once = determinesAll(select, source);
            known.put(source, once);
        }
        return once;
    }

    /** The sources whose columns an expression reads, outside its subqueries. */
    public Set<RowSource> sourcesIn(Node expression) {
        return Trees.findOutsideSubqueries(expression, ColumnReference.class).stream()
                .flatMap(
                        reference -> resolved
                                .column(reference)
                                .flatMap(ResolvedColumn::source)
                                .or(() -> resolved.wholeRow(reference))
                                .stream())
                .collect(Collectors.toSet());
    }

    private boolean determinesAll(Select select, RowSource start) {
        List<RowSource> open = new ArrayList<>(resolved.sourcesOf(select));
        open.removeIf(source -> source.relation() instanceof Join);
        if (!open.remove(start)) {
            return false;
        }
        List<Equality> equalities = open.isEmpty() ? List.of() : equalities(select);
        Deque<RowSource> settled = new ArrayDeque<>(List.of(start));
        while (!settled.isEmpty()) {
            // An element of an array comes from exactly one row of the table that holds the array.
            Set<RowSource> holders =
                    settled.element().relation() instanceof FunctionTable function ? sourcesIn(function) : Set.of();
            settled.remove();
            List<RowSource> found = open.stream()
                    .filter(source ->
                            holders.contains(source) || isUniqueOn(source, fixedColumns(source, equalities, open)))
                    .toList();
            open.removeAll(found);
            settled.addAll(found);
        }
        return open.isEmpty();
    }

    private static Set<ResolvedColumn> fixedColumns(RowSource source, List<Equality> equalities, List<RowSource> open) {
        return equalities.stream()
                .filter(equality -> equality.column().source().equals(Optional.of(source))
                        && Collections.disjoint(equality.from(), open))
                .map(Equality::column)
                .collect(Collectors.toSet());
    }

    private List<Equality> equalities(Select select) {
        List<Equality> equalities = new ArrayList<>();
        List<Expression> conditions = new ArrayList<>(Logical.conjuncts(select.where()));
        for (Relation relation : select.from()) {
            for (Join join : Trees.findOutsideSubqueries(relation, Join.class)) {
                conditions.addAll(Logical.conjuncts(join.on()));
                for (List<ResolvedColumn> pair : resolved.comparedColumns(join)) {
                    pair.getLast()
                            .source()
                            .ifPresent(source -> equalities.add(new Equality(pair.getFirst(), Set.of(source))));
                    pair.getFirst()
                            .source()
                            .ifPresent(source -> equalities.add(new Equality(pair.getLast(), Set.of(source))));
                }
            }
        }
        for (Expression condition : conditions) {
            if (condition instanceof Binary(Expression left, String operator, Expression right)
                    && operator.equals("=")) {
                resolved.column(left).ifPresent(column -> equalities.add(new Equality(column, sourcesIn(right))));
                resolved.column(right).ifPresent(column -> equalities.add(new Equality(column, sourcesIn(left))));
            }
        }
        return equalities;
    }

    /** Whether no two rows of a source agree on all of these columns of it. */
    public boolean isUniqueOn(RowSource source, Set<ResolvedColumn> columns) {
        Optional<Table> table = source.table();
        if (table.isPresent()) {
            Set<String> names = columns.stream()
                    .flatMap(column -> column.column().stream())
                    .map(Column::name)
                    .collect(Collectors.toSet());
            return table.get().isUniqueOn(names)
                    || resolved.catalog().relationshipsOf(table.get().name()).stream()
                            .anyMatch(key -> key.to().equals(table.get().name()) && names.containsAll(key.toColumns()));
        }
        Set<ResolvedColumn> outputs =
                columns.stream().flatMap(column -> column.inputs().stream()).collect(Collectors.toSet());
        return source.query().filter(query -> isUniqueOn(query, outputs)).isPresent();
    }

    private boolean isUniqueOn(SqlQuery query, Set<ResolvedColumn> outputs) {
        if (RowLimit.of(1).equals(query.limit())) {
            return true;
        }
        if (!(query.body() instanceof Select select)) {
            return false;
        }
        if (select.from().isEmpty() || (select.distinct() && outputs.containsAll(resolved.outputs(select)))) {
            return true;
        }
        Set<ResolvedColumn> passed =
                outputs.stream().flatMap(output -> output.inputs().stream()).collect(Collectors.toSet());
        Predicate<RowSource> keyed = source -> isUniqueOn(
                source,
                passed.stream()
                        .filter(column -> column.source().equals(Optional.of(source)))
                        .collect(Collectors.toSet()));
        if (Aggregates.group(select, resolved.grammar())) {
            return select.groupBy().stream()
                    .allMatch(key -> outputs.stream().anyMatch(output -> isKey(key, output))
                            || resolved.column(key)
                                    .flatMap(ResolvedColumn::source)
                                    .filter(keyed)
                                    .isPresent());
        }
        return !passed.isEmpty()
                && resolved.sourcesOf(select).stream()
                        .anyMatch(source -> keyed.test(source) && isOncePerRow(select, source));
    }

    /** Whether a {@code GROUP BY} item is this output: by its position or alias, or as the same column or expression. */
    public boolean isKey(Expression key, ResolvedColumn output) {
        return output.expression().equals(Optional.of(key))
                || resolved.column(key)
                        .filter(named -> named.equals(output) || output.inputs().contains(named))
                        .isPresent();
    }
}
