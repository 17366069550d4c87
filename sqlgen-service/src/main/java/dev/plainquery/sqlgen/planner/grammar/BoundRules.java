package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Bound;
import dev.plainquery.sqlgen.planner.linking.Item.Numeral;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Operator;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The right-hand halves of comparisons with a number. */
final class BoundRules {
    static final List<Rule> RULES = List.of(
            new Rule("between 5 and 10", "(BETWEEN|FROM) low:NUMERAL (AND|TO) high:NUMERAL", clause -> {
                List<Numeral> ends = Stream.of(clause.numeral("low"), clause.numeral("high"))
                        .sorted(Comparator.comparing(Numeral::number))
                        .toList();
                return List.of(new Bound(Operator.AT_LEAST, ends.getFirst(), ends.getLast()));
            }),
            new Rule("over 20", "sign:COMPARE number:NUMERAL", clause -> bound(clause, clause.numeral("number"))),
            new Rule(
                    "above age 20",
                    "sign:COMPARE it:AMOUNT OF? number:NUMERAL",
                    clause -> Clause.join(clause.item("it"), bound(clause, clause.numeral("number")))),
            new Rule("20 or more", "number:NUMERAL sign:OR_MORE", clause -> bound(clause, clause.numeral("number"))),
            new Rule(
                    "4 stars or more",
                    "number:NUMERAL it:(AMOUNT|ENTITY) sign:OR_MORE",
                    clause -> Clause.join(bound(clause, clause.numeral("number")), clause.item("it"))),
            new Rule(
                    "a minimum of 3",
                    "end:(MIN|MAX) OF number:NUMERAL",
                    clause -> List.of(new Bound(
                            clause.item("end").symbol() == Symbol.MIN ? Operator.AT_LEAST : Operator.AT_MOST,
                            clause.numeral("number"),
                            null))),
            new Rule(
                    "above the average age of authors",
                    "own:(AMOUNT copula*)? sign:COMPARE AVG (COUNT? it:AMOUNT)? ((OF|IN|FOR) of:ENTITY)?",
                    BoundRules::average));

    private BoundRules() {}

    private static List<Item> bound(Clause clause, @Nullable Numeral number) {
        return List.of(new Bound(Operator.valueOf(clause.word("sign").detail()), number, null));
    }

    private static List<Item> average(Clause clause) {
        boolean twoColumns = clause.has("own")
                && clause.has("it")
                && !clause.expression("own").equals(clause.expression("it"));
        // "The average of Irish authors" is not the average of all.
        boolean narrowed = (clause.has("it") || clause.has("of"))
                && Clause.holds(
                        clause.after().stream().limit(2).toList(),
                        Symbol.VALUE,
                        Symbol.DATES,
                        Symbol.THAT,
                        Symbol.THEIR,
                        Symbol.ENTITY);
        if (twoColumns || narrowed) {
            throw new Unreadable("I can compare a number only with its own average over all rows.");
        }
        return Clause.join(clause.has("own") ? List.of(clause.item("own")) : clause.items("it"), bound(clause, null));
    }
}
