package dev.plainquery.sqlgen.planner.sql;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.plan.Condition;
import dev.plainquery.sqlgen.planner.plan.Condition.Among;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Limit;
import dev.plainquery.sqlgen.planner.plan.Plan;
import dev.plainquery.sqlgen.planner.plan.Plan.Detail;
import dev.plainquery.sqlgen.planner.plan.Reduction;
import dev.plainquery.sqlgen.planner.plan.Sort;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import dev.plainquery.sqlgen.planner.sql.Outputs.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a plan as SQL. Whatever databases spell differently comes from the dialect. */
public final class SqlWriter {
    /** What a subquery calls its one total. */
    static final String FIGURE = "figure";

    private static final String PLACE = "place_in_ranking";

    private final Target target;

    public SqlWriter(Target target) {
        this.target = target;
    }

    public String write(Plan plan) {
        List<TableName> tables = target.joins().relationships().stream()
                .flatMap(key -> Stream.of(key.from(), key.to()))
                .distinct()
                .toList();
        if (tables.stream().map(TableName::name).distinct().count() < tables.size()) {
            throw new Unreadable("I cannot join two tables of the same name.");
        }
        List<Output> outputs = new Outputs(plan, target.schema()).all();
        Reduction across = plan.acrossGroups();
        if (across == null) {
            return select(plan, outputs, "\n");
        }
        String groups = select(plan, List.of(new Output(plan.shown().getFirst(), FIGURE)), " ");
        String figure = across == Reduction.COUNT
                ? "COUNT(*)"
                : across == Reduction.AVG ? target.phrasing().average(FIGURE) : across + "(" + FIGURE + ")";
        String name = across == Reduction.COUNT
                ? "group_count"
                : across.words() + "_" + outputs.getFirst().name();
        return "SELECT " + figure + " AS " + target.identifier(name) + "\nFROM (" + groups + ") AS totals";
    }

    String subquery(Plan plan) {
        return select(plan, new Outputs(plan, target.schema()).all(), " ");
    }

    /** Wrapped, because some databases allow no limit directly inside IN. */
    String keysOf(Among among) {
        Output key = new Output(new Rows(among.table()), keyName(0));
        return "SELECT " + key.name() + " FROM (" + select(among.plan(), List.of(key), " ") + ") AS chosen";
    }

    String totalsByKeys(Expression total, List<Expression> keys, List<Condition> conditions) {
        List<Output> outputs = new ArrayList<>();
        keys.forEach(key -> outputs.add(new Output(key, keyName(outputs.size()))));
        outputs.add(new Output(total, FIGURE));
        return select(
                new Plan(total.table(), List.of(total), keys, conditions, List.of(), null, Detail.NAMES, null),
                outputs,
                " ");
    }

    static String keyName(int index) {
        return "key_" + (index + 1);
    }

    private String select(Plan plan, List<Output> outputs, String separator) {
        Scope scope = new Scope(target, plan.source());
        ExpressionWriter expressions = new ExpressionWriter(scope, plan.groups());
        Outputs columns = new Outputs(plan, target.schema());
        plan.groups().stream().filter(Rows.class::isInstance).forEach(things -> scope.require(things.table()));
        // Groups go first: whether a total would count a row twice depends on their joins.
        List<String> groups = plan.groups().stream()
                .flatMap(columns::keys)
                .distinct()
                .map(expressions::write)
                .toList();
        List<String> items =
                outputs.stream().map(output -> item(output, expressions)).toList();
        List<String> order = plan.sorts().stream()
                .flatMap(sort -> columns.keys(sort.key()).map(key -> sortKey(key, sort.descending(), expressions)))
                .toList();
        Limit limit = plan.limit();
        List<String> within = limit == null
                ? List.of()
                : limit.within().stream()
                        .flatMap(columns::keys)
                        .map(expressions::write)
                        .toList();
        ConditionWriter conditions = new ConditionWriter(scope, expressions);
        Map<Boolean, List<Condition>> byOnTotal =
                plan.conditions().stream().collect(Collectors.partitioningBy(Condition::isOnTotal));
        List<String> where = conditions.each(byOnTotal.getOrDefault(false, List.of()));
        List<String> having = conditions.each(byOnTotal.getOrDefault(true, List.of()));
        boolean distinct = plan.detail() == Detail.DISTINCT && groups.isEmpty();
        // Not every database sorts a DISTINCT by an expression, and putting nulls last may take one.
        boolean groupsInstead = distinct && plan.sorts().stream().map(Sort::key).anyMatch(expressions::isNullable);
        List<String> grouping = groupsInstead
                ? outputs.stream()
                        .map(output -> expressions.write(output.expression()))
                        .toList()
                : groups;
        String body = separator
                + scope.from(separator)
                + clause(separator + "WHERE ", where, " AND ")
                + clause(separator + "GROUP BY ", grouping, ", ")
                + clause(separator + "HAVING ", having, " AND ");
        if (plan.detail() == Detail.DISTINCT
                && (limit != null || !plan.sorts().stream().map(Sort::key).allMatch(plan.shown()::contains))) {
            throw new Unreadable("Different values can be sorted only by themselves.");
        }
        String selection = distinct && !groupsInstead ? "SELECT DISTINCT" : "SELECT";
        String rest = String.join(", ", items) + body + clause(separator + "ORDER BY ", order, ", ");
        if (limit == null) {
            return selection + " " + rest;
        }
        Optional<String> direct = !within.isEmpty()
                ? Optional.empty()
                : limit.withTies()
                        ? target.phrasing().firstRowsWithTies(selection, rest, limit.rows())
                        : Optional.of(target.phrasing().firstRows(selection, rest, limit.rows()));
        return direct.orElseGet(() -> {
            String window = (clause("PARTITION BY ", within, ", ") + clause(" ORDER BY ", order, ", ")).strip();
            String ranked = "SELECT " + String.join(", ", items) + ", RANK() OVER (" + window + ") AS " + PLACE + body;
            return firstPlaces(ranked, outputs, limit, separator);
        });
    }

    private String firstPlaces(String ranked, List<Output> outputs, Limit limit, String separator) {
        List<String> names =
                outputs.stream().map(output -> target.identifier(output.name())).toList();
        Stream<String> groups = outputs.stream()
                .filter(output -> limit.within().contains(output.expression())
                        || limit.within().contains(new Rows(output.expression().table())))
                .filter(output -> !output.expression().isTotal())
                .map(output -> target.identifier(output.name()));
        String order = separator.equals(" ")
                ? ""
                : separator + "ORDER BY "
                        + Stream.concat(groups, Stream.of(PLACE)).collect(Collectors.joining(", "));
        return "SELECT " + String.join(", ", names) + separator + "FROM (" + ranked + ") AS ranked" + separator
                + "WHERE " + PLACE + " <= " + limit.rows() + order;
    }

    private String item(Output output, ExpressionWriter expressions) {
        String text = expressions.write(output.expression());
        boolean named =
                output.expression() instanceof Field field && field.column().equals(output.name());
        return named ? text : text + " AS " + target.identifier(output.name());
    }

    private String sortKey(Expression key, boolean descending, ExpressionWriter expressions) {
        String text = expressions.write(key);
        return expressions.isNullable(key)
                ? target.phrasing().nullsLast(text, descending)
                : text + (descending ? " DESC" : "");
    }

    private static String clause(String opening, List<String> parts, String between) {
        return parts.isEmpty() ? "" : opening + String.join(between, parts);
    }
}
