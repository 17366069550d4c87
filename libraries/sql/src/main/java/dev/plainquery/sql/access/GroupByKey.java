package dev.plainquery.sql.access;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedColumn.Kind;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Row;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.Part.SortKey;
import dev.plainquery.sql.tree.QueryBody;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A query that groups by a table's primary key may use the table's other columns, but a subquery that stands in for
 * the table has no key. This adds those columns to the grouping, which leaves the groups as they were.
 */
public final class GroupByKey {
    private final ResolvedQuery resolved;
    private final Predicate<Table> replaced;
    private final IdentityHashMap<Select, Set<Expression>> additions = new IdentityHashMap<>();
    private final IdentityHashMap<Node, Expression> soleValues = new IdentityHashMap<>();
    private final IdentityHashMap<Node, List<SelectItem>> spelledOutStars = new IdentityHashMap<>();

    public GroupByKey(ResolvedQuery resolved, Predicate<Table> replaced) {
        this.resolved = resolved;
        this.replaced = replaced;
    }

    public SqlQuery apply() {
        if (resolved.tables().stream().noneMatch(replaced)) {
            return resolved.query();
        }
        IdentityHashMap<QueryBody, List<SortKey>> orders = new IdentityHashMap<>();
        Trees.find(resolved.query(), SqlQuery.class).forEach(query -> orders.put(query.body(), query.orderBy()));
        Trees.find(resolved.query(), Select.class)
                .forEach(select -> plan(select, orders.getOrDefault(select, List.of())));
        return (SqlQuery) Trees.rewrite(resolved.query(), this::rewrite);
    }

    private void plan(Select select, List<SortKey> orderBy) {
        Set<ResolvedColumn> grouped = select.groupBy().stream()
                .flatMap(key -> key instanceof Row row && !row.explicit() ? row.items().stream() : Stream.of(key))
                .flatMap(key -> resolved.column(key).stream())
                .map(column -> column.kind() == Kind.OUTPUT && !column.inputs().isEmpty()
                        ? column.inputs().getFirst()
                        : column)
                .map(GroupByKey::unmerged)
                .collect(Collectors.toSet());
        Set<RowSource> keyed = grouped.isEmpty()
                ? Set.of()
                : resolved.sourcesOf(select).stream()
                        .filter(source -> hasKeyAmong(source, grouped))
                        .collect(Collectors.toSet());
        if (keyed.isEmpty()) {
            return;
        }
        Predicate<ResolvedColumn> needed = column -> !grouped.contains(unmerged(column))
                && unmerged(column).source().filter(keyed::contains).isPresent();
        Set<Expression> added = new LinkedHashSet<>();
        List<Node> uses = new ArrayList<>(select.items());
        uses.addAll(select.distinctOn());
        uses.addAll(select.windows());
        uses.addAll(orderBy);
        Stream.ofNullable(select.having()).forEach(uses::add);
        uses.forEach(use -> collect(use, needed, keyed, added, false));
        additions.put(select, added);
    }

    private boolean hasKeyAmong(RowSource source, Set<ResolvedColumn> grouped) {
        List<String> names = source.columns().stream()
                .filter(grouped::contains)
                .flatMap(column -> column.column().stream())
                .map(Column::name)
                .toList();
        return source.table()
                .filter(table ->
                        replaced.test(table) && !table.primaryKey().isEmpty() && names.containsAll(table.primaryKey()))
                .isPresent();
    }

    /** An aggregate inside a subquery is usually the subquery's own, so the columns in it are still needed. */
    private void collect(
            Node node, Predicate<ResolvedColumn> needed, Set<RowSource> keyed, Set<Expression> added, boolean nested) {
        if (node instanceof SelectItem item && item.expression() instanceof Star star) {
            List<SelectItem> items = resolved.expansion(star).stream()
                    .map(column -> new SelectItem(
                            needed.test(column) ? grouped(reference(column), column, added) : reference(column),
                            Name.of(column.name())))
                    .toList();
            if (items.stream().anyMatch(spelled -> !(spelled.expression() instanceof ColumnReference))) {
                spelledOutStars.put(item, items);
            }
        } else if (node instanceof ColumnReference || node instanceof Star) {
            Expression reference = (Expression) node;
            resolved.column(reference)
                    .filter(needed)
                    .ifPresent(column -> soleValues.put(node, grouped(reference, column, added)));
            resolved.wholeRow(reference).filter(keyed::contains).ifPresent(source -> {
                added.add(new Star(source.name().stream().toList()));
                source.columns().stream().filter(needed).forEach(column -> added.add(reference(column)));
            });
        } else if (nested || !(node instanceof Call call && isAggregate(call))) {
            Trees.children(node)
                    .forEach(child -> collect(child, needed, keyed, added, nested || node instanceof SqlQuery));
        }
    }

    /** What to use for the column: itself, now among the keys, or an aggregate if its type cannot be a key. */
    private Expression grouped(Expression reference, ResolvedColumn column, Set<Expression> added) {
        Optional<Expression> soleValue =
                unmerged(column).column().flatMap(stored -> resolved.grammar().soleValue(stored, reference));
        if (soleValue.isEmpty()) {
            added.add(new ColumnReference(((ColumnReference) reference).path()));
        }
        return soleValue.orElse(reference);
    }

    private boolean isAggregate(Call call) {
        return call.over() == null
                && call.withinGroup().isEmpty()
                && resolved.grammar().vocabulary().aggregates().contains(call.simpleName());
    }

    private Node rewrite(Node original, Node rebuilt) {
        if (original instanceof SelectItem item && item.alias() == null && !Trees.same(original, rebuilt)) {
            Name name = resolved.grammar()
                    .outputName(item.expression())
                    .map(Name::of)
                    .orElse(null);
            return new SelectItem(((SelectItem) rebuilt).expression(), name);
        }
        if (!(original instanceof Select before && rebuilt instanceof Select select)) {
            return soleValues.containsKey(original) ? soleValues.get(original) : rebuilt;
        }
        Set<Expression> added = additions.getOrDefault(before, Set.of());
        if (added.isEmpty() && before.items().stream().noneMatch(spelledOutStars::containsKey)) {
            return select;
        }
        return select.withGroupBy(
                        Stream.concat(select.groupBy().stream(), added.stream()).toList())
                .withItems(select.items().stream()
                        .flatMap(item -> spelledOutStars.getOrDefault(item, List.of(item)).stream())
                        .toList());
    }

    private static ColumnReference reference(ResolvedColumn column) {
        return column.source()
                .map(source -> source.reference(column.name()))
                .orElseGet(() -> ColumnReference.of(column.name()));
    }

    private static ResolvedColumn unmerged(ResolvedColumn column) {
        return column.kind() == Kind.MERGED && column.inputs().size() == 1
                ? unmerged(column.inputs().getFirst())
                : column;
    }
}
