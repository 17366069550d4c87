package dev.plainquery.sqlgen.planner.sql;

import dev.plainquery.catalog.SemanticType;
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
import dev.plainquery.sqlgen.planner.plan.Plan;
import dev.plainquery.sqlgen.planner.plan.Plan.Detail;
import dev.plainquery.sqlgen.planner.plan.Reduction;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide.Use;
import dev.plainquery.sqlgen.planner.schema.Schema;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The columns of an answer, and what they are called. */
final class Outputs {
    private static final int LONGEST_NAME = 60;

    private final Plan plan;
    private final Schema schema;

    record Output(Expression expression, String name) {}

    Outputs(Plan plan, Schema schema) {
        this.plan = plan;
        this.schema = schema;
    }

    List<Output> all() {
        List<Expression> columns =
                plan.shown().stream().flatMap(this::columns).distinct().toList();
        boolean severalTables =
                columns.stream().map(Expression::table).distinct().count() > 1;
        Set<String> taken = new HashSet<>();
        List<Output> outputs = new ArrayList<>();
        for (Expression column : columns) {
            String name = name(column, severalTables);
            for (int copy = 2; !taken.add(name.toLowerCase(Locale.ROOT)); copy++) {
                name = name(column, severalTables) + "_" + copy;
            }
            outputs.add(new Output(column, name));
        }
        return outputs;
    }

    /** What rows are grouped or sorted by: for things, their names and then their keys. */
    Stream<Expression> keys(Expression expression) {
        if (!(expression instanceof Rows rows)) {
            return Stream.of(expression);
        }
        TableGuide table = schema.guide(rows.table());
        if (table.key().isEmpty() && table.labels().isEmpty()) {
            throw new Unreadable("The table " + rows.table().name() + " has no key or name to tell its rows apart by.");
        }
        return Stream.<Expression>concat(table.labels().stream().map(ColumnGuide::field), keyFields(table))
                .distinct();
    }

    private Stream<Expression> columns(Expression expression) {
        if (!(expression instanceof Rows rows)) {
            return Stream.of(expression);
        }
        TableGuide table = schema.guide(rows.table());
        Stream<Expression> labels = table.labels().stream().map(ColumnGuide::field);
        boolean grouped = !plan.groups().isEmpty();
        if (grouped || (plan.detail() == Detail.NAMES && !table.labels().isEmpty())) {
            return hasUniqueLabel(table) || (!grouped && plan.shown().stream().noneMatch(PerRow.class::isInstance))
                    ? labels
                    : Stream.concat(keyFields(table), labels);
        }
        Stream<Expression> others = table.columns().stream()
                .filter(column -> plan.detail() == Detail.FULL
                        || (column.column().semanticType() != SemanticType.SENSITIVE && column.use() != Use.OPAQUE))
                .map(ColumnGuide::field);
        List<Expression> columns = Stream.of(keyFields(table), labels, others)
                .flatMap(Function.identity())
                .toList();
        return columns.isEmpty() ? table.columns().stream().map(ColumnGuide::field) : columns.stream();
    }

    private static Stream<Expression> keyFields(TableGuide table) {
        return table.key().stream().map(column -> new Field(table.name(), column));
    }

    private static boolean hasUniqueLabel(TableGuide table) {
        return table.labels().stream()
                .anyMatch(label -> label.isSurelyUnique()
                        || table.table().isUniqueOn(List.of(label.field().column())));
    }

    private String name(Expression expression, boolean severalTables) {
        if (expression instanceof Field field) {
            ColumnGuide column = schema.guide(field);
            boolean vague = severalTables && List.of("id", "name").contains(column.words());
            if (!vague) {
                return field.column();
            }
        }
        String name =
                words(expression).strip().replaceAll("[^\\p{L}\\p{N}]+", "_").toLowerCase(Locale.ROOT);
        return name.substring(0, Math.min(name.length(), LONGEST_NAME));
    }

    private String words(Expression expression) {
        return switch (expression) {
            case Field field ->
                schema.guide(field).words().equals("name")
                        ? schema.guide(field.table()).singular()
                        : schema.guide(field).words().equals("id")
                                ? schema.guide(field.table()).wording(schema.guide(field))
                                : schema.guide(field).words();
            case Rows rows -> schema.guide(rows.table()).singular();
            case Bucket bucket -> bucket.unit().words();
            case Product product -> "amount";
            case Formula formula -> formula.term();
            case Metric metric -> metric.term();
            case Aggregate aggregate -> aggregateWords(aggregate);
            case PerRow each -> words(each.total());
            case Overall overall -> words(overall.total());
            case Percent percent -> "percent";
            case Share share -> "percent";
            case Constant constant -> "number";
        };
    }

    private String aggregateWords(Aggregate aggregate) {
        String argument = words(aggregate.argument());
        if (aggregate.name() != null) {
            return aggregate.name();
        }
        if (aggregate.reduction().counts()) {
            return argument + " count";
        }
        boolean saysSo = aggregate.reduction() == Reduction.SUM
                && (argument.contains("total") || aggregate.argument() instanceof PerRow);
        return saysSo ? argument : aggregate.reduction().words() + " " + argument;
    }
}
