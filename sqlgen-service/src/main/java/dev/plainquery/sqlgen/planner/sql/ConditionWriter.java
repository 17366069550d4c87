package dev.plainquery.sqlgen.planner.sql;

import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.sqlgen.planner.plan.Condition;
import dev.plainquery.sqlgen.planner.plan.Condition.All;
import dev.plainquery.sqlgen.planner.plan.Condition.Among;
import dev.plainquery.sqlgen.planner.plan.Condition.Any;
import dev.plainquery.sqlgen.planner.plan.Condition.Both;
import dev.plainquery.sqlgen.planner.plan.Condition.Compare;
import dev.plainquery.sqlgen.planner.plan.Condition.Defined;
import dev.plainquery.sqlgen.planner.plan.Condition.During;
import dev.plainquery.sqlgen.planner.plan.Condition.Holds;
import dev.plainquery.sqlgen.planner.plan.Condition.Matches;
import dev.plainquery.sqlgen.planner.plan.Condition.Missing;
import dev.plainquery.sqlgen.planner.plan.Condition.Not;
import dev.plainquery.sqlgen.planner.plan.Condition.OneOf;
import dev.plainquery.sqlgen.planner.plan.Condition.Related;
import dev.plainquery.sqlgen.planner.plan.Condition.Some;
import dev.plainquery.sqlgen.planner.plan.Condition.Through;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.JoinTree.Step;
import dev.plainquery.sqlgen.planner.plan.Plan;
import dev.plainquery.sqlgen.planner.plan.Plan.Detail;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes conditions. One on a table that could repeat rows becomes a semi-join, so nothing is counted twice. */
final class ConditionWriter {
    private final Scope scope;
    private final Target target;
    private final ExpressionWriter expressions;

    ConditionWriter(Scope scope, ExpressionWriter expressions) {
        this.scope = scope;
        this.target = scope.target();
        this.expressions = expressions;
    }

    /** The conditions joined by AND; empty if they always hold. */
    String all(List<Condition> conditions) {
        return String.join(" AND ", each(conditions));
    }

    /** Conditions that lie beyond the same one-to-many step are about the same related row, and share a subquery. */
    List<String> each(List<Condition> conditions) {
        List<String> written = new ArrayList<>();
        Map<Step, List<Condition>> beyond = new LinkedHashMap<>();
        for (Condition condition : conditions) {
            Optional<Step> step = stepOut(condition);
            if (step.isPresent()) {
                beyond.computeIfAbsent(step.get(), key -> new ArrayList<>()).add(condition);
            } else {
                written.add(write(condition));
            }
        }
        beyond.forEach((step, related) -> written.addAll(exists(step, related)));
        return written.stream().filter(text -> !text.isEmpty()).distinct().toList();
    }

    /** The first step that fans out on the way to every part of the condition, if there is one. */
    private Optional<Step> stepOut(Condition condition) {
        if (condition.isOnTotal()) {
            return Optional.empty();
        }
        if (condition.parts().isEmpty()) {
            return scope.stepsTo(condition.table()).stream()
                    .filter(Step::fansOut)
                    .findFirst();
        }
        List<Optional<Step>> steps =
                condition.parts().stream().map(this::stepOut).distinct().toList();
        return steps.size() == 1 ? steps.getFirst() : Optional.empty();
    }

    private List<String> exists(Step step, List<Condition> conditions) {
        Optional<Condition> both =
                conditions.stream().filter(Both.class::isInstance).findFirst();
        if (both.isPresent()) {
            return both.get().parts().stream()
                    .flatMap(part ->
                            exists(
                                    step,
                                    conditions.stream()
                                            .map(it -> it.equals(both.get()) ? part : it)
                                            .toList())
                                    .stream())
                    .toList();
        }
        scope.reach(step.from());
        Scope inner = new Scope(target, step.to());
        List<String> tests = new ArrayList<>(List.of(target.joinCondition(step)));
        tests.addAll(new ConditionWriter(inner, new ExpressionWriter(inner, List.of())).each(conditions));
        return List.of("EXISTS (SELECT 1 " + inner.from(" ") + " WHERE " + String.join(" AND ", tests) + ")");
    }

    private String write(Condition condition) {
        return switch (condition) {
            case Compare compare ->
                expressions.write(compare.tested()) + " " + compare.operator().sign() + " "
                        + expressions.write(compare.with());
            case OneOf oneOf -> oneOf(oneOf, " = ", " IN ");
            case Matches matches ->
                target.phrasing()
                        .fits(
                                expressions.write(matches.tested()),
                                type(matches.tested()),
                                matches.anyStart(),
                                matches.text(),
                                matches.anyEnd());
            case Missing missing -> expressions.write(missing.tested()) + " IS NULL";
            case During during -> during(during);
            case Holds holds ->
                expressions.write(holds.tested()) + " = " + target.phrasing().truth(true);
            case Defined defined -> expressions.defined(defined.table(), defined.term());
            case Related related -> related(related.table());
            case Some some -> some(some);
            case Through through -> through(through);
            case Among among ->
                expressions.write(new Rows(among.table())) + " IN (" + new SqlWriter(target).keysOf(among) + ")";
            case Both both -> throw new Unreadable("One row cannot have both of those values.");
            case Not not -> not(not.negated());
            case Any any -> any.parts().stream().map(this::alone).collect(Collectors.joining(" OR ", "(", ")"));
            case All all -> all(all.parts());
        };
    }

    private String alone(Condition condition) {
        String text = all(List.of(condition));
        if (text.isEmpty()) {
            throw new Unreadable("Every row has one of those.");
        }
        return condition instanceof All || condition instanceof During || condition instanceof Some
                ? "(" + text + ")"
                : text;
    }

    /** A row whose value is missing is not one with that value, so it stays. */
    private String not(Condition condition) {
        if (condition instanceof Missing missing) {
            return expressions.write(missing.tested()) + " IS NOT NULL";
        }
        if (condition instanceof Some some
                && stepsOf(some).size() == 1
                && some.conditions().stream()
                        .noneMatch(it -> it instanceof Both || it.table().equals(some.table()))) {
            return "NOT " + write(some);
        }
        if (!(condition instanceof Condition.Simple simple)) {
            return "CASE WHEN " + alone(condition) + " THEN 1 ELSE 0 END = 0";
        }
        String negated =
                condition instanceof OneOf oneOf ? oneOf(oneOf, " <> ", " NOT IN ") : "NOT (" + write(condition) + ")";
        return expressions.isNullable(simple.tested())
                ? "(" + negated + " OR " + expressions.write(simple.tested()) + " IS NULL)"
                : negated;
    }

    private String oneOf(OneOf condition, String single, String several) {
        List<String> values = condition.values().stream()
                .map(target.dialect().grammar()::textLiteral)
                .toList();
        return expressions.write(condition.tested())
                + (values.size() == 1 ? single + values.getFirst() : several + "(" + String.join(", ", values) + ")");
    }

    /** The end is the start of the next day, and is left out, so that the last day counts whole. */
    private String during(During condition) {
        String date = expressions.write(condition.tested());
        LocalDate from = condition.period().from();
        LocalDate until = condition.period().until();
        ValueType type = type(condition.tested());
        if (type.isNumber() && from != null && from.plusYears(1).equals(until)) {
            return date + " = " + from.getYear();
        }
        Function<LocalDate, String> start = day -> type.isNumber()
                ? String.valueOf(day.getYear())
                : target.phrasing().startOfDay(day, type, target.settings().timeZone());
        return Stream.concat(
                        Stream.ofNullable(from).map(day -> date + " >= " + start.apply(day)),
                        Stream.ofNullable(until).map(day -> date + " < " + start.apply(day)))
                .collect(Collectors.joining(" AND "));
    }

    private String related(TableName table) {
        List<Step> steps = scope.stepsTo(table);
        if (steps.stream().noneMatch(target::isOptional)
                && steps.stream().noneMatch(step -> scope.mayLack(step.from()))) {
            return "";
        }
        Step last = steps.getLast();
        return last.isForward()
                ? expressions.write(new Field(last.from(), last.fromColumns().getFirst())) + " IS NOT NULL"
                : exists(last, List.of()).getFirst();
    }

    private String some(Some some) {
        scope.reach(some.table());
        List<String> tests = new ArrayList<>(each(some.conditions().stream()
                .filter(it -> it.table().equals(some.table()))
                .toList()));
        stepsOf(some).forEach((step, conditions) -> tests.addAll(exists(step, conditions)));
        return String.join(" AND ", tests);
    }

    private Map<Step, List<Condition>> stepsOf(Some some) {
        return some.conditions().stream()
                .filter(it -> !it.table().equals(some.table()))
                .collect(Collectors.groupingBy(
                        it -> target.joins().path(some.table(), it.table()).getFirst(),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }

    private String through(Through through) {
        Relationship role = through.role();
        Field key = new Field(role.to(), role.toColumns().getFirst());
        Plan keys =
                new Plan(role.to(), List.of(key), List.of(), through.conditions(), List.of(), null, Detail.NAMES, null);
        return expressions.write(new Field(role.from(), role.fromColumns().getFirst())) + " IN ("
                + new SqlWriter(target).subquery(keys) + ")";
    }

    private ValueType type(Field field) {
        return target.schema().guide(field).column().type();
    }
}
