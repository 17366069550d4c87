package dev.plainquery.sql.definitions;

import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.query.Warning;
import dev.plainquery.sql.access.GroupByKey;
import dev.plainquery.sql.names.NameResolver;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.names.TableNames;
import dev.plainquery.sql.render.SqlRenderer;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.InQuery;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Expression.Row;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.DerivedTable;
import dev.plainquery.sql.tree.Relation.Join;
import dev.plainquery.sql.tree.Relation.TableReference;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds each table's default filter to every use of that table. Applied to its own result, it changes nothing. */
public final class DefaultFilters {
    private final ResolvedQuery resolved;
    private final View view;
    private final Map<String, String> filters;
    private final AskedRows asked;
    private final Set<Warning> disclosures = new LinkedHashSet<>();
    private final Set<Expression> shapes = new HashSet<>();
    /** By the select, join or table that takes them. */
    private final IdentityHashMap<Node, List<Expression>> additions = new IdentityHashMap<>();

    /** @param conditions the {@link Formula#shape}s of those that the query now holds */
    public record Applied(SqlQuery query, List<Warning> disclosures, Set<Expression> conditions) {}

    private DefaultFilters(ResolvedQuery resolved, View view, Map<String, String> filters, String question) {
        this.resolved = resolved;
        this.view = view;
        this.filters = filters;
        this.asked = new AskedRows(resolved, question);
        for (Select select : Trees.find(resolved.query(), Select.class)) {
            select.from().forEach(relation -> visit(relation, select, select));
        }
    }

    /** @param filters conditions by table label */
    public static Applied apply(ResolvedQuery resolved, View view, Map<String, String> filters, String question) {
        if (filters.isEmpty()) {
            return new Applied(resolved.query(), List.of(), Set.of());
        }
        DefaultFilters plan = new DefaultFilters(resolved, view, filters, question);
        if (plan.additions.keySet().stream().anyMatch(TableReference.class::isInstance)) {
            // A subquery has no primary key for a grouping to rest on.
            SqlQuery grouped = new GroupByKey(
                            resolved,
                            table -> filters.containsKey(view.catalog().label(table.name())))
                    .apply();
            plan = new DefaultFilters(
                    new NameResolver(resolved.grammar(), view.catalog()).resolveFully(grouped),
                    view,
                    filters,
                    question);
        }
        return new Applied(
                (SqlQuery) Trees.rewrite(plan.resolved.query(), plan::withAdditions),
                List.copyOf(plan.disclosures),
                plan.shapes);
    }

    /**
     * @param holder where a condition on this relation goes, so that an outer join still keeps its other side; null
     *     where only a subquery will do
     */
    private void visit(Relation relation, @Nullable Node holder, Select select) {
        if (relation instanceof Join join) {
            Node outside = join.alias() == null ? holder : null;
            Node own = join.on() == null || join.kind() == Join.Kind.FULL ? null : join;
            visit(join.left(), join.kind().keepsRight() ? own : outside, select);
            visit(join.right(), join.kind().keepsLeft() ? own : outside, select);
        } else {
            resolved.source(relation)
                    .ifPresent(source -> source.table()
                            .ifPresent(table -> filter(source, table, holder == null ? relation : holder, select)));
        }
    }

    private void filter(RowSource source, Table table, Node holder, Select select) {
        List<Expression> present = new ArrayList<>(Logical.conjuncts(select.where()));
        present.addAll(Logical.conjuncts(holder instanceof Join join ? join.on() : null));
        Predicate<Expression> isPresent =
                condition -> present.stream().anyMatch(other -> isSame(other, condition, source));
        List<Expression> needed = new ArrayList<>();
        formulaOf(table.name()).ifPresent(formula -> {
            List<Expression> conditions = Logical.conjuncts(formula.expression()).stream()
                    .filter(condition -> isPresent.test(formula.over(source, condition))
                            || !asked.include(List.of(source), condition, formula.columnsIn(condition)))
                    .toList();
            conditions.forEach(condition -> needed.add(formula.over(source, condition)));
            discloseApplied(table.name(), conditions);
        });
        if (table.source() != null) {
            inherited(source, table, table.source()).ifPresent(needed::add);
        }
        for (Expression condition : needed) {
            Trees.find(condition, Expression.class).forEach(part -> shapes.add(Formula.shape(part)));
            if (!isPresent.test(condition)) {
                additions.computeIfAbsent(holder, unused -> new ArrayList<>()).add(condition);
            }
        }
    }

    /** A virtual table keeps the rows that come from the documents which its real table's filter keeps. */
    private Optional<Expression> inherited(RowSource source, Table virtual, VirtualSource origin) {
        TableName base = origin.base();
        List<RowSource> family = resolved.sources().stream()
                .filter(other -> other.table().map(Table::storedIn).equals(Optional.of(base)))
                .toList();
        List<Expression> conditions = formulaOf(base).stream()
                .flatMap(formula -> Logical.conjuncts(formula.expression()).stream()
                        .filter(condition -> !asked.include(family, condition, formula.columnsIn(condition))))
                .toList();
        if (conditions.isEmpty()) {
            return Optional.empty();
        }
        List<String> key = view.catalog().table(base).map(Table::primaryKey).orElse(List.of());
        List<Expression> carried = key.stream()
                .flatMap(name -> virtual.primaryKey().stream()
                        .filter(own -> origin.origin(own).role() == VirtualSource.Role.CARRIED
                                && name.equals(origin.origin(own).place().column())))
                .<Expression>map(source::reference)
                .toList();
        if (key.isEmpty() || carried.size() != key.size()) {
            discloseUnapplied(
                    base, "has no key by which to reach " + view.catalog().label(virtual.name()));
            return Optional.empty();
        }
        discloseApplied(base, conditions);
        Select kept = Select.of(
                key.stream().map(ColumnReference::of).map(SelectItem::of).toList(),
                List.of(TableReference.of(TableNames.shortest(base, view.catalog()), null)),
                Logical.allOf(conditions));
        return Optional.of(new InQuery(
                carried.size() == 1 ? carried.getFirst() : new Row(false, carried), false, SqlQuery.of(kept)));
    }

    private Optional<Formula> formulaOf(TableName table) {
        String sql = filters.get(view.catalog().label(table));
        if (sql == null) {
            return Optional.empty();
        }
        Optional<Formula> formula =
                view.catalog().table(table).flatMap(found -> Formula.read(sql, found, view, resolved.grammar()));
        if (formula.isEmpty()) {
            discloseUnapplied(table, "needs data that is not open to you or no longer exists");
        }
        return formula;
    }

    private void discloseApplied(TableName table, List<Expression> conditions) {
        Expression all = Logical.allOf(conditions);
        if (all != null) {
            disclose("By default, only rows of " + view.catalog().label(table) + " where "
                    + new SqlRenderer(resolved.grammar()).render(all).replaceAll("\\s+", " ")
                    + " are counted. Ask for the others to include them.");
        }
    }

    private void discloseUnapplied(TableName table, String reason) {
        disclose("The default filter of " + view.catalog().label(table) + " " + reason
                + ", so the rows that it would leave out are included.");
    }

    private boolean isSame(Expression written, Expression condition, RowSource source) {
        return Formula.shape(written).equals(Formula.shape(condition))
                && Trees.findOutsideSubqueries(written, ColumnReference.class).stream()
                        .allMatch(reference -> resolved.column(reference)
                                .flatMap(ResolvedColumn::source)
                                .equals(Optional.of(source)));
    }

    private void disclose(String message) {
        disclosures.add(new Warning(Warning.Code.DEFAULT_FILTER, message));
    }

    private Node withAdditions(Node original, Node rebuilt) {
        List<Expression> added = additions.get(original);
        if (added == null) {
            return rebuilt;
        }
        Function<@Nullable Expression, @Nullable Expression> extended =
                condition -> Logical.allOf(Stream.concat(Logical.conjuncts(condition).stream(), added.stream())
                        .toList());
        return switch (rebuilt) {
            case Select select -> select.withWhere(extended.apply(select.where()));
            case Join join ->
                new Join(
                        join.kind(),
                        join.left(),
                        join.right(),
                        false,
                        extended.apply(join.on()),
                        List.of(),
                        null,
                        join.alias());
            case TableReference table ->
                new DerivedTable(
                        false,
                        SqlQuery.of(Select.of(
                                List.of(SelectItem.of(new Star(List.of()))), List.of(table), Logical.allOf(added))),
                        Alias.of(table.exposedName()));
            default -> throw new IllegalStateException(rebuilt.getClass().getName());
        };
    }
}
