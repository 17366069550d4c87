package dev.plainquery.sqlgen.planner.sql;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sql.dialect.Phrasing;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Expression.Bucket;
import dev.plainquery.sqlgen.planner.plan.Expression.Constant;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Formula;
import dev.plainquery.sqlgen.planner.plan.Expression.Metric;
import dev.plainquery.sqlgen.planner.plan.Expression.Overall;
import dev.plainquery.sqlgen.planner.plan.Expression.PerRow;
import dev.plainquery.sqlgen.planner.plan.Expression.Percent;
import dev.plainquery.sqlgen.planner.plan.Expression.Product;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Expression.Share;
import dev.plainquery.sqlgen.planner.plan.JoinTree.Step;
import dev.plainquery.sqlgen.planner.plan.Plan;
import dev.plainquery.sqlgen.planner.plan.Reduction;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes expressions, and joins the tables that they need. */
final class ExpressionWriter {
    private final Scope scope;
    private final Target target;
    private final List<Expression> groups;

    ExpressionWriter(Scope scope, List<Expression> groups) {
        this.scope = scope;
        this.target = scope.target();
        this.groups = groups;
    }

    String write(Expression expression) {
        return switch (expression) {
            case Field field -> column(field);
            case Rows rows -> column(singleKey(rows.table()));
            case Bucket bucket -> bucket(bucket);
            case Product product -> column(product.quantity()) + " * " + column(product.price());
            case Formula formula -> defined(formula.table(), formula.term());
            case Metric metric -> metric(metric);
            case Aggregate aggregate -> aggregate(aggregate);
            case PerRow each -> perRow(each);
            case Overall overall ->
                "(" + new SqlWriter(target).subquery(Plan.ofTotal(overall.total(), overall.conditions())) + ")";
            case Percent percent -> percent(write(percent.part()), write(percent.whole()));
            case Share share -> share(share.total());
            case Constant constant -> constant.number().stripTrailingZeros().toPlainString();
        };
    }

    /** Whether its value can be null. */
    boolean isNullable(Expression expression) {
        return switch (expression) {
            case Field field -> target.schema().guide(field).column().nullable() || scope.mayLack(field.table());
            case Bucket bucket -> isNullable(bucket.date());
            case Product product -> isNullable(product.quantity()) || isNullable(product.price());
            case Aggregate aggregate -> !aggregate.reduction().counts() && isNullable(aggregate.argument());
            case PerRow each -> !target.schema().isZeroForNoRows(each.total());
            case Rows rows -> scope.mayLack(rows.table());
            case Constant constant -> false;
            case Formula formula -> true;
            case Metric metric -> true;
            case Overall overall -> true;
            case Percent percent -> true;
            case Share share -> true;
        };
    }

    String defined(TableName table, String term) {
        scope.reach(table);
        return "(" + target.schema().definition(term).sql() + ")";
    }

    Field singleKey(TableName table) {
        TableGuide guide = target.schema().guide(table);
        if (guide.key().size() != 1) {
            throw new Unreadable("The table " + table.name() + " has no single key to tell its rows apart by.");
        }
        return new Field(table, guide.key().getFirst());
    }

    private String column(Field field) {
        // Looked up so that a follow-up cannot use a column that has gone, or is hidden by now.
        Column column = target.schema().guide(field).column();
        scope.reach(field.table());
        return target.column(field.table(), column.name());
    }

    private String bucket(Bucket bucket) {
        Phrasing phrasing = target.phrasing();
        ConnectionSettings settings = target.settings();
        String moment = phrasing.localTime(
                column(bucket.date()),
                target.schema().guide(bucket.date()).column().type(),
                settings.timeZone());
        int monthsToJanuary = (13 - settings.fiscalYearStartMonth()) % 12;
        String shifted = monthsToJanuary == 0 ? moment : phrasing.plusMonths(moment, monthsToJanuary);
        return switch (bucket.unit()) {
            case DAY -> phrasing.startOf(Phrasing.Span.DAY, moment);
            case WEEK -> phrasing.startOfWeek(moment, settings.firstDayOfWeek());
            case MONTH -> phrasing.startOf(Phrasing.Span.MONTH, moment);
            case QUARTER -> phrasing.startOf(Phrasing.Span.QUARTER, moment);
            case YEAR -> phrasing.year(moment);
            case FISCAL_QUARTER ->
                monthsToJanuary % 3 == 0
                        ? phrasing.startOf(Phrasing.Span.QUARTER, moment)
                        : phrasing.plusMonths(phrasing.startOf(Phrasing.Span.QUARTER, shifted), -monthsToJanuary);
            case FISCAL_YEAR -> phrasing.year(shifted);
        };
    }

    private String metric(Metric metric) {
        if (scope.repeats(metric.table())) {
            throw countedTwice(metric);
        }
        return defined(metric.table(), metric.term());
    }

    private String aggregate(Aggregate aggregate) {
        Expression argument = aggregate.argument();
        if (argument.isTotal()) {
            throw new Unreadable("I could not tell what the totals are to be taken for.");
        }
        scope.reach(argument.table());
        boolean repeated = scope.repeats(argument.table());
        boolean wholeRows = aggregate.reduction() == Reduction.COUNT && !repeated && !scope.mayLack(argument.table());
        String value = wholeRows ? "1" : write(argument);
        if (aggregate.only() != null) {
            String otherwise = aggregate.reduction() == Reduction.SUM ? " ELSE 0" : "";
            value = "CASE WHEN " + new ConditionWriter(scope, this).all(List.of(aggregate.only())) + " THEN " + value
                    + otherwise + " END";
        }
        boolean oncePerGroup = argument.table().equals(scope.root())
                && groups.stream().anyMatch(group -> group instanceof Rows && scope.pairsOnce(group.table()));
        return switch (aggregate.reduction()) {
            case COUNT ->
                repeated ? "COUNT(DISTINCT " + value + ")" : "COUNT(" + (value.equals("1") ? "*" : value) + ")";
            case COUNT_DISTINCT -> "COUNT(DISTINCT " + value + ")";
            case MIN, MAX -> aggregate.reduction() + "(" + value + ")";
            case SUM -> {
                // A sale's total is not shared out among the things on it.
                if (repeated
                        && (!oncePerGroup
                                || target.schema().guide(argument.table()).says(WordClass.SALE))) {
                    throw countedTwice(aggregate);
                }
                yield "SUM(" + value + ")";
            }
            case AVG -> {
                if (repeated && !oncePerGroup) {
                    throw countedTwice(aggregate);
                }
                yield target.phrasing().average(value);
            }
        };
    }

    private String perRow(PerRow each) {
        Step step = target.joins().path(each.table(), each.total().table()).getFirst();
        String name = scope.subtotal(each, alias -> {
            List<Expression> keys = step.toColumns().stream()
                    .<Expression>map(column -> new Field(step.to(), column))
                    .toList();
            String on = IntStream.range(0, keys.size())
                    .mapToObj(index -> alias + "." + SqlWriter.keyName(index) + " = "
                            + target.column(each.table(), step.fromColumns().get(index)))
                    .collect(Collectors.joining(" AND "));
            return "LEFT JOIN (" + new SqlWriter(target).totalsByKeys(each.total(), keys, each.conditions()) + ") AS "
                    + alias + " ON " + on;
        });
        String value = name + "." + SqlWriter.FIGURE;
        return target.schema().isZeroForNoRows(each.total()) ? "COALESCE(" + value + ", 0)" : value;
    }

    private String share(Expression total) {
        boolean overlapping = scope.repeats(total.table());
        if (overlapping || !target.schema().isZeroForNoRows(total)) {
            throw new Unreadable("Those groups do not add up to a whole, so they have no shares.");
        }
        return percent(write(total), "SUM(" + write(total) + ") OVER ()");
    }

    /** The factor comes first and has a fraction, so that whole numbers are never divided as whole numbers. */
    private static String percent(String part, String whole) {
        return "ROUND(CAST(100.0 * " + part + " / NULLIF(" + whole + ", 0) AS decimal(20, 6)), 2)";
    }

    private Unreadable countedTwice(Expression total) {
        return new Unreadable("That figure is kept for whole "
                + target.schema().guide(total.table()).plural()
                + ", and would be counted more than once if it were split up that way.");
    }
}
