package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Filter;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Group;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.CalendarUnit;
import dev.plainquery.sqlgen.planner.plan.Condition;
import dev.plainquery.sqlgen.planner.plan.Condition.Any;
import dev.plainquery.sqlgen.planner.plan.Condition.Both;
import dev.plainquery.sqlgen.planner.plan.Condition.Compare;
import dev.plainquery.sqlgen.planner.plan.Condition.During;
import dev.plainquery.sqlgen.planner.plan.Condition.Not;
import dev.plainquery.sqlgen.planner.plan.Condition.OneOf;
import dev.plainquery.sqlgen.planner.plan.Condition.Related;
import dev.plainquery.sqlgen.planner.plan.Condition.Some;
import dev.plainquery.sqlgen.planner.plan.Condition.Through;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Bucket;
import dev.plainquery.sqlgen.planner.plan.Expression.Constant;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Operator;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** And, or, not. */
final class ConnectiveRules {
    static final List<Rule> RULES = List.of(
            new Rule(
                    "over 40 and under 30",
                    "both:BOTH? A? one:FILTER noun:ENTITY? (and:AND|versus:VERSUS) link* again:ENTITY? link* other:FILTER",
                    ConnectiveRules::sameColumn),
            new Rule(
                    "in France or over 30",
                    "one:FILTER noun:ENTITY? OR link* again:ENTITY? link* not:NOT? link* other:FILTER",
                    clause -> Clause.join(
                            new Filter(either(
                                    clause.condition("one"),
                                    clause.has("not")
                                            ? new Not(clause.condition("other"))
                                            : clause.condition("other"))),
                            clause.items("noun"),
                            clause.has("noun") ? List.of() : clause.items("again"))),
            new Rule(
                    "where oak is not available",
                    "one:FILTER IS NOT A? other:FILTER noun:TEXT?",
                    ConnectiveRules::deniedTogether),
            new Rule(
                    "other than France",
                    "OTHER_THAN link* it:FILTER",
                    clause -> List.of(new Filter(new Not(clause.condition("it"))))),
            new Rule("with no orders in 2024", "not:NOT scope:((link* (FILTER|ENTITY))+)", ConnectiveRules::negated));

    private ConnectiveRules() {}

    static Condition either(Condition one, Condition other) {
        if (one instanceof OneOf first
                && other instanceof OneOf second
                && first.tested().equals(second.tested())) {
            return new OneOf(
                    first.tested(),
                    Stream.concat(first.values().stream(), second.values().stream())
                            .distinct()
                            .toList());
        }
        return new Any(Stream.of(one, other)
                .flatMap(part -> part instanceof Any any ? any.parts().stream() : Stream.of(part))
                .toList());
    }

    /** No row has two values in one column, so "and" means either of them, or else one related row for each. */
    static @Nullable List<Item> sameColumn(Clause clause) {
        Condition one = clause.condition("one");
        Condition other = clause.condition("other");
        Optional<Expression> column = one.subject();
        if (column.isEmpty() || !column.equals(other.subject())) {
            return null;
        }
        List<Item> noun = clause.has("noun") ? clause.items("noun") : clause.items("again");
        if (clause.has("versus")) {
            return Clause.join(new Filter(either(one, other)), noun, sideBySide(one, other, column.get()));
        }
        if (!exclude(one, other) && !clause.has("again")) {
            return null;
        }
        boolean eachItsOwnRow = clause.has("and") && !(one instanceof Any) && wantsEach(clause, column.get());
        Condition both = new Both(
                Stream.concat(one instanceof Both earlier ? earlier.parts().stream() : Stream.of(one), Stream.of(other))
                        .toList());
        List<Item> compared = !eachItsOwnRow
                        && clause.mentions(Symbol.VERSUS)
                        && clause.all().getFirst().symbol() == Symbol.VERSUS
                ? List.of(sideBySide(one, other, column.get()))
                : List.of();
        return Clause.join(new Filter(eachItsOwnRow ? both : either(one, other)), noun, compared);
    }

    private static boolean exclude(Condition one, Condition other) {
        return Stream.of(one, other).allMatch(ConnectiveRules::isEquality)
                || isBelow(one, other)
                || isBelow(other, one);
    }

    private static boolean isEquality(Condition condition) {
        return condition instanceof OneOf
                || condition instanceof Any
                || condition instanceof Both
                || condition instanceof Through
                || (condition instanceof Compare compare && compare.operator() == Operator.EQUAL);
    }

    private static boolean isBelow(Condition low, Condition high) {
        if (low instanceof During early && high instanceof During late) {
            LocalDate end = early.period().until();
            return end != null
                    && late.period().from() != null
                    && !end.isAfter(late.period().from());
        }
        return low instanceof Compare(Expression tested, Operator upTo, Constant top)
                && high instanceof Compare(Expression same, Operator from, Constant bottom)
                && List.of(Operator.UNDER, Operator.AT_MOST).contains(upTo)
                && List.of(Operator.OVER, Operator.AT_LEAST).contains(from)
                && top.number().compareTo(bottom.number()) < 0;
    }

    private static boolean wantsEach(Clause clause, Expression column) {
        Optional<Item> head = clause.before().stream()
                .filter(item -> item.tables().findAny().isPresent() && !(item instanceof Filter))
                .findFirst();
        if (head.isEmpty() || clause.all().getFirst().symbol() == Symbol.VERSUS) {
            return false;
        }
        if (clause.context().fansOut(head.get().tables().findFirst().orElseThrow(), column.table())) {
            return true;
        }
        if (head.get() instanceof Attribute(Symbol symbol, Field key, Form form, boolean qualified)
                && clause.context().guide(key.table()).refersBy(key.column())
                && key.table().equals(column.table())) {
            return true;
        }
        // "Which cities have both ..." asks of each city's rows together.
        return head.get() instanceof Attribute attribute
                && attribute.symbol() == Symbol.TEXT
                && !clause.context().identifies(attribute.expression())
                && (clause.mentions(Symbol.BOTH) || clause.has("again"));
    }

    private static Item sideBySide(Condition one, Condition other, Expression column) {
        if (other instanceof OneOf) {
            return new Group(column, Symbol.VERSUS);
        }
        Set<Optional<CalendarUnit>> units = Stream.concat(
                        one instanceof Any any ? any.parts().stream() : Stream.of(one), Stream.of(other))
                .map(part -> Optional.ofNullable(
                        part instanceof During during ? during.period().unit() : null))
                .collect(Collectors.toSet());
        if (units.size() > 1 || units.contains(Optional.<CalendarUnit>empty())) {
            throw new Unreadable("I can compare only values of one column, or whole periods of one length.");
        }
        return new Group(new Bucket((Field) column, units.iterator().next().orElseThrow()), Symbol.VERSUS);
    }

    private static @Nullable List<Item> deniedTogether(Clause clause) {
        TableName table = clause.condition("one").table();
        Optional<Expression> owner = Owners.of(clause);
        return table.equals(clause.condition("other").table())
                        && owner.isPresent()
                        && clause.context().fansOut(owner.get().table(), table)
                ? Clause.join(Word.of(Symbol.NOT), clause.item("one"), clause.item("other"))
                : null;
    }

    private static List<Item> negated(Clause clause) {
        Context context = clause.context();
        List<Item> scope = clause.items("scope");
        List<Item> things =
                scope.stream().filter(item -> !(item instanceof Word)).toList();
        Item first = things.getFirst();
        Expression owner = Owners.of(clause).orElse(null);
        if (owner != null
                && first instanceof Entity entity
                && entity.table().equals(owner.table())
                && things.size() > 1) {
            // "All shops except the shops that ..."
            List<Condition> excepted =
                    things.stream().skip(1).map(ConnectiveRules::condition).toList();
            return List.of(new Filter(new Not(new Some(owner.table(), excepted))));
        }
        TableName table = condition(first).table();
        if (first instanceof Filter filter && (owner == null || !context.fansOut(owner.table(), table))) {
            List<Item> rest = scope.subList(scope.indexOf(first) + 1, scope.size());
            // In "accounts, excluding test accounts", the noun is only said again.
            boolean again = rest.size() == 1
                    && rest.getFirst() instanceof Entity entity
                    && new Rows(entity.table()).equals(owner)
                    && clause.word("not").detail().equals("except");
            return Clause.join(new Filter(not(filter.condition())), again ? List.of() : rest);
        }
        if (!(owner instanceof Rows) || owner.table().equals(table)) {
            throw new Unreadable("I could not tell what \"" + clause.word("not").text() + "\" applies to.");
        }
        Map<Boolean, List<Item>> byInside = things.stream()
                .collect(Collectors.partitioningBy(item -> context.joins()
                        .tree()
                        .onSameSide(owner.table(), table, condition(item).table())));
        List<Condition> inside = byInside.getOrDefault(true, List.of()).stream()
                .map(ConnectiveRules::condition)
                .toList();
        return Clause.join(
                new Filter(new Not(new Some(owner.table(), inside))), byInside.getOrDefault(false, List.of()));
    }

    private static Condition not(Condition condition) {
        return condition instanceof Not not ? not.negated() : new Not(condition);
    }

    private static Condition condition(Item item) {
        return item instanceof Entity entity ? new Related(entity.table()) : ((Filter) item).condition();
    }
}
