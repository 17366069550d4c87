package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.Relationship;
import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Filter;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Request;
import dev.plainquery.sqlgen.planner.schema.Neighbourhood;
import dev.plainquery.sqlgen.planner.search.Choices;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Combines a question's items into a request, from the smallest phrases to the largest. */
public final class Parser {
    /** These need no joins, and may bring in tables or take some out. */
    private static final List<List<Rule>> BEFORE_JOINS =
            List.of(PhraseRules.RULES, BoundRules.RULES, PeriodRules.SPANS, ValueRules.VALUES, TradeRules.RULES);

    private static final List<List<Rule>> AFTER_JOINS = List.of(
            PeriodRules.FILTERS,
            ValueRules.COLUMNS,
            ComparisonRules.ADJECTIVES,
            MeasureRules.RULES,
            ComparisonRules.RULES,
            ConnectiveRules.RULES,
            RankingRules.RULES,
            GroupingRules.RULES);

    private Parser() {}

    /**
     * @param questionEnd where words can be added to the question
     * @param previous the request that the question edits; null to read it as a new one
     */
    public static Request parse(
            List<Item> linked, Neighbourhood tables, Choices choices, int questionEnd, @Nullable Request previous) {
        Context context = new Context(tables, new JoinFinder(tables, choices, questionEnd), choices, previous);
        Reference reference = Reference.of(linked);
        if (previous == null && reference != Reference.NONE) {
            throw new Unreadable("It seems to continue an earlier question, and I have none that it fits.");
        }
        if (linked.isEmpty()) {
            throw new Unreadable("I could not tell what you would like to see.");
        }
        checkPrepositions(linked);
        List<Item> items = new ArrayList<>(linked);
        if (previous != null) {
            context.joins().resume(previous.joins());
            context.joins().connect(previous.tables());
        }
        BEFORE_JOINS.forEach(rules -> apply(rules, items, context));
        checkRoles(items, tables);
        Clause.only(items, Entity.class).stream()
                .map(Entity::role)
                .filter(Objects::nonNull)
                .forEach(context.joins()::follow);
        context.joins().connect(items.stream().flatMap(Item::tables).toList());
        AFTER_JOINS.forEach(rules -> apply(rules, items, context));
        Sentence sentence = new Sentence(items, context);
        Request request = previous == null
                ? new NewQuestion(sentence, context).request()
                : new FollowUp(sentence, reference, previous, context).request();
        context.joins().connect(request.tables());
        return request.withJoins(context.joins().tree().relationships());
    }

    /** An earlier rule of a list goes before a later one, wherever in the question each holds. */
    private static void apply(List<Rule> rules, List<Item> items, Context context) {
        boolean changed = true;
        while (changed) {
            String encoded = Rule.encode(items);
            changed = rules.stream().anyMatch(rule -> rule.applyOnce(items, encoded, context));
        }
    }

    /** Each table appears once in a plan, so "members" and their "friends" cannot both be rows of it. */
    private static void checkRoles(List<Item> items, Neighbourhood tables) {
        for (Entity named : Clause.only(items, Entity.class)) {
            Relationship role = named.role();
            if (role == null || !tables.needsNaming(role)) {
                continue;
            }
            boolean twice = items.stream()
                    .anyMatch(item -> item instanceof Entity other
                            && other.table().equals(role.to())
                            && other.role() == null
                            && named.isNoun());
            boolean via = items.indexOf(named) > 0
                    && items.get(items.indexOf(named) - 1) instanceof Word word
                    && word.text().equals("via");
            boolean possessed = !via
                    && items.subList(0, items.indexOf(named)).stream()
                            .anyMatch(item ->
                                    item instanceof Filter && item.tables().anyMatch(role.to()::equals));
            boolean listed = items.indexOf(named) > 0
                    && items.get(items.indexOf(named) - 1).symbol() == Symbol.AND
                    && named.isNoun();
            if (twice || possessed || listed) {
                throw new Unreadable("I cannot use " + role.to().name() + " in two roles in one question.");
            }
        }
    }

    /** "Orders from" has lost a word, where "which city are they from" has not. */
    private static void checkPrepositions(List<Item> items) {
        for (int index = 0; index < items.size(); index++) {
            boolean dangles = Clause.holds(
                            items.subList(index, index + 1), Symbol.FROM, Symbol.IN, Symbol.FOR, Symbol.TO)
                    && (index + 1 == items.size()
                            || Clause.holds(items.subList(index + 1, index + 2), Symbol.STOP, Symbol.BY, Symbol.PER));
            List<Item> before = items.subList(0, index);
            boolean fronted = Clause.holds(before, Symbol.WH, Symbol.THAT, Symbol.THEM)
                    || (Clause.holds(before, Symbol.COUNT) && before.getLast().symbol() == Symbol.VERB)
                    || Clause.only(before, Word.class).stream()
                            .anyMatch(word -> word.text().equalsIgnoreCase("what"));
            if (dangles && !fronted) {
                throw Unreadable.loosely(
                        "I could not tell what \"" + ((Word) items.get(index)).text() + "\" refers to.");
            }
        }
    }
}
