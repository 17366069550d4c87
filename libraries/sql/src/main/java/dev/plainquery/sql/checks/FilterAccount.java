package dev.plainquery.sql.checks;

import dev.plainquery.catalog.words.Excerpt;
import dev.plainquery.sql.grain.Aggregates;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.render.SqlRenderer;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Between;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Exists;
import dev.plainquery.sql.tree.Expression.InList;
import dev.plainquery.sql.tree.Expression.InQuery;
import dev.plainquery.sql.tree.Expression.IsTest;
import dev.plainquery.sql.tree.Expression.Like;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Expression.Subquery;
import dev.plainquery.sql.tree.Expression.Unary;
import dev.plainquery.sql.tree.Part.RowLimit;
import dev.plainquery.sql.tree.Part.SortKey;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation.TableReference;
import dev.plainquery.sql.tree.Trees;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** States a query's filters, dates and limit in words, from the tree that ran. */
public final class FilterAccount {
    private static final int LONGEST_PIECE = 160;
    private static final int MOST_LISTED = 12;
    private static final Map<String, String> COMPARISONS = Map.of(
            "=", "is", "<>", "is not", "<", "is below", "<=", "is at most", ">", "is above", ">=", "is at least");
    private static final Map<String, String> DATE_COMPARISONS =
            Map.of("<", "is before", "<=", "is no later than", ">", "is after", ">=", "is no earlier than");

    private final Inspection inspection;
    private final SqlRenderer renderer;

    private FilterAccount(Inspection inspection) {
        this.inspection = inspection;
        this.renderer = new SqlRenderer(inspection.resolved().grammar());
    }

    /** As sentences; none for a query that takes every row. */
    public static List<String> of(Inspection inspection) {
        return Checks.orNone(() -> inspection.blocks().stream()
                .flatMap(new FilterAccount(inspection)::sentences)
                .distinct());
    }

    private Stream<String> sentences(Block block) {
        String keeps = Trees.same(block.query(), inspection.resolved().query())
                ? "Keeps"
                : "A step over "
                        + listed(block.sources().stream().map(inspection::label).toList(), ", ") + " keeps";
        Stream<String> figures = block.find(Call.class).stream()
                .filter(call ->
                        Aggregates.isAggregate(call, inspection.resolved().grammar()))
                .flatMap(call -> sentence(
                        block.aliasOf(call).map(alias -> "The figure " + alias).orElse("One figure")
                                + " takes rows where ",
                        Logical.conjuncts(call.filter())));
        return Stream.of(
                        sentence(keeps + " rows where ", block.where()),
                        sentence("Joins only rows where ", block.on()),
                        figures,
                        sentence(
                                keeps + " groups where ",
                                Logical.conjuncts(block.select().having())),
                        Stream.ofNullable(block.query().limit())
                                .flatMap(limit ->
                                        limit(keeps, limit, block.query().orderBy())))
                .flatMap(Function.identity());
    }

    private Stream<String> sentence(String opening, List<Expression> conditions) {
        List<String> filters = conditions.stream()
                .filter(condition -> !isJoin(condition))
                .map(this::condition)
                .toList();
        return filters.isEmpty() ? Stream.empty() : Stream.of(opening + listed(filters, " and ") + ".");
    }

    private boolean isJoin(Expression condition) {
        return condition instanceof Binary(ColumnReference left, String operator, ColumnReference right)
                && operator.equals("=")
                && !inspection.sourcesIn(left).equals(inspection.sourcesIn(right));
    }

    private Stream<String> limit(String keeps, RowLimit limit, List<SortKey> order) {
        List<String> keys = order.stream()
                .map(key -> value(key.expression()) + (key.descending() ? " (highest first)" : ""))
                .toList();
        return Stream.ofNullable(limit.count())
                .map(count -> keeps + " the first " + value(count) + (limit.percent() ? " percent" : "")
                        + (limit.offset() == null ? "" : " after skipping " + value(limit.offset()))
                        + (keys.isEmpty() ? ", in no set order" : " by " + listed(keys, ", "))
                        + (limit.withTies() ? ", and any ties." : "."));
    }

    private String condition(Expression condition) {
        return switch (condition) {
            case Logical logical ->
                "("
                        + listed(
                                logical.operands().stream().map(this::condition).toList(),
                                logical.operator() == Logical.Operator.AND ? " and " : " or ")
                        + ")";
            case Unary(String operator, ColumnReference flag) when operator.equals("NOT") -> value(flag) + " is false";
            case Unary(String operator, Exists exists)
            when operator.equals("NOT") -> "there is no match in " + tablesOf(exists.query());
            case Unary not when not.operator().equals("NOT") -> "it is not so that " + condition(not.operand());
            case ColumnReference flag -> value(flag) + " is true";
            case Exists exists -> "there is a match in " + tablesOf(exists.query());
            case Binary binary
            when COMPARISONS.containsKey(binary.operator()) -> {
                String usual = COMPARISONS.getOrDefault(binary.operator(), "");
                yield value(binary.left()) + " "
                        + (isDate(binary.left()) ? DATE_COMPARISONS.getOrDefault(binary.operator(), usual) : usual)
                        + " " + compared(binary.left(), binary.right());
            }
            case Between between ->
                is(between.operand(), between.negated()) + "from " + compared(between.operand(), between.low()) + " to "
                        + compared(between.operand(), between.high());
            case InList list ->
                is(list.operand(), list.negated()) + "one of "
                        + listed(list.items().stream().map(this::value).toList(), ", ");
            case InQuery in -> is(in.operand(), in.negated()) + "among those from " + tablesOf(in.query());
            case Like like -> is(like.operand(), like.negated()) + "like " + value(like.pattern());
            case IsTest test ->
                is(test.operand(), test.negated())
                        + (test.test().equals("NULL") ? "empty" : test.test().toLowerCase(Locale.ROOT));
            default -> value(condition);
        };
    }

    private String is(Expression subject, boolean negated) {
        return value(subject) + (negated ? " is not " : " is ");
    }

    private boolean isDate(Expression subject) {
        return Trees.findOutsideSubqueries(subject, ColumnReference.class).stream()
                .flatMap(reference -> inspection.field(reference).stream())
                .anyMatch(field -> field.column().type().hasDate());
    }

    /** A date that moves with the clock is given as the day that it came to. */
    private String compared(Expression subject, Expression value) {
        if (!isDate(subject) || !Bound.isConstant(value)) {
            return value(value);
        }
        return Moments.written(value)
                .or(() -> Moments.of(value, inspection).map(moment -> moment.toLocalDate() + " (" + value(value) + ")"))
                .orElseGet(() -> value(value));
    }

    private String value(Expression expression) {
        if (expression instanceof Subquery subquery) {
            return "a figure from " + tablesOf(subquery.query());
        }
        Optional<ResolvedColumn> column = inspection.resolved().column(expression);
        String text = column.flatMap(Field::of)
                .map(Field::label)
                .or(() -> column.map(ResolvedColumn::name).filter(name -> !name.isEmpty()))
                .orElseGet(() -> expression instanceof Literal literal && literal.isText()
                        ? "\"" + literal.value() + "\""
                        : renderer.render(expression).replaceAll("\\s+", " "));
        return Excerpt.of(text, LONGEST_PIECE);
    }

    private String tablesOf(SqlQuery query) {
        List<String> names = Trees.find(query, TableReference.class).stream()
                .map(table -> table.name().getLast().value())
                .distinct()
                .toList();
        return names.isEmpty() ? "a subquery" : listed(names, ", ");
    }

    private static String listed(List<String> items, String separator) {
        return items.stream().limit(MOST_LISTED).collect(Collectors.joining(separator))
                + (items.size() > MOST_LISTED ? " and " + (items.size() - MOST_LISTED) + " more" : "");
    }
}
