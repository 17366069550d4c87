package dev.plainquery.sqlgen.planner.plan;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.plan.Condition.Both;
import dev.plainquery.sqlgen.planner.plan.Condition.Compare;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Expression.Constant;
import dev.plainquery.sqlgen.planner.plan.Expression.Metric;
import dev.plainquery.sqlgen.planner.plan.Expression.PerRow;
import dev.plainquery.sqlgen.planner.plan.Expression.Percent;
import dev.plainquery.sqlgen.planner.plan.Plan.Detail;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Moves each condition to where it holds: "over 3 orders in 2024" counts the orders of 2024 only. */
final class ConditionPlacer {
    private final JoinTree joins;

    ConditionPlacer(JoinTree joins) {
        this.joins = joins;
    }

    Plan placed(Plan plan) {
        if (plan.groups().isEmpty() && plan.conditions().stream().anyMatch(it -> isAboutGroups(it, plan))) {
            return placed(groupedForBoth(plan));
        }
        Set<Condition> moved = new HashSet<>();
        UnaryOperator<Expression> fill = it -> filled(it, plan, moved);
        List<Expression> shown = plan.shown().stream().map(fill).toList();
        List<Sort> sorts = plan.sorts().stream()
                .map(sort -> new Sort(fill.apply(sort.key()), sort.descending()))
                .toList();
        List<Condition> conditions = plan.conditions().stream()
                .map(condition -> condition.mapped(part -> part instanceof Compare compare
                        ? new Compare(fill.apply(compare.tested()), compare.operator(), compare.with())
                        : part))
                .toList();
        checkRevenue(plan);
        return new Plan(
                plan.source(),
                shown,
                plan.groups(),
                conditions.stream().filter(it -> !moved.contains(it)).toList(),
                sorts,
                plan.limit(),
                plan.detail(),
                plan.acrossGroups());
    }

    private Expression filled(Expression expression, Plan plan, Set<Condition> moved) {
        if (expression instanceof Aggregate outer && outer.argument() instanceof PerRow) {
            // The source's rows must still meet the conditions, or they would add to its own totals.
            return new Aggregate(
                    outer.reduction(), filled(outer.argument(), plan, new HashSet<>()), outer.only(), outer.name());
        }
        if (!(expression instanceof PerRow each)) {
            return expression;
        }
        TableName measured = each.total().table();
        List<Condition> inside = plan.conditions().stream()
                .filter(it -> joins.onSameSide(each.table(), measured, it.table()) && !it.isOnTotal())
                .toList();
        checkRevenue(Plan.ofTotal(each.total(), inside));
        if (!joins.onSameSide(each.table(), measured, plan.source())) {
            moved.addAll(inside);
        }
        return new PerRow(each.table(), each.total(), inside);
    }

    /** The revenue from a product is that of its lines, and not that of every order that it was part of. */
    private void checkRevenue(Plan plan) {
        boolean business = plan.shown().stream().anyMatch(ConditionPlacer::isBusinessFigure);
        boolean narrowsLines = plan.conditions().stream()
                .flatMap(ConditionPlacer::leaves)
                .anyMatch(it -> !it.table().equals(plan.source())
                        && joins.path(plan.source(), it.table()).getFirst().fansOut());
        if (business && narrowsLines) {
            throw new Unreadable("That figure is kept for whole rows of "
                    + plan.source().name() + ", and cannot be split up that way.");
        }
    }

    private static boolean isBusinessFigure(Expression expression) {
        return expression instanceof Metric
                || (expression instanceof Aggregate total && total.name() != null)
                || (expression instanceof Percent percent && isBusinessFigure(percent.whole()));
    }

    private static Stream<Condition> leaves(Condition condition) {
        return condition.parts().isEmpty()
                ? Stream.of(condition)
                : condition.parts().stream().flatMap(ConditionPlacer::leaves);
    }

    private boolean isAboutGroups(Condition condition, Plan plan) {
        return condition instanceof Both
                && plan.detail() == Detail.DISTINCT
                && !joins.fansOut(plan.source(), condition.table());
    }

    /** "The districts with both small and large shops": each group must have a row of each kind. */
    private Plan groupedForBoth(Plan plan) {
        List<Condition> conditions = plan.conditions().stream()
                .flatMap(condition -> !isAboutGroups(condition, plan)
                        ? Stream.of(condition)
                        : condition.parts().stream()
                                .map(part -> new Compare(
                                        Aggregate.countOf(plan.source()).onlyWhere(part),
                                        Operator.OVER,
                                        new Constant(plan.source(), BigDecimal.ZERO))))
                .toList();
        return new Plan(
                plan.source(), plan.shown(), plan.shown(), conditions, plan.sorts(), plan.limit(), Detail.NAMES, null);
    }
}
