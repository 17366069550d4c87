package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Dates;
import dev.plainquery.sqlgen.planner.linking.Item.Filter;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Condition;
import dev.plainquery.sqlgen.planner.plan.Condition.During;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Operator;
import dev.plainquery.sqlgen.planner.plan.Period;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide.Use;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Periods of time, and the dates that they filter. */
final class PeriodRules {
    static final List<Rule> SPANS = List.of(
            new Rule(
                    "January and March 2024",
                    "one:DATES between:((AND|OR|TO|UNTIL|VERSUS|COMMA) IN?) other:DATES",
                    PeriodRules::sharedYear),
            new Rule(
                    "the year 2014",
                    "UNIT copula? when:(BOTH? DATES)",
                    clause -> Clause.holds(
                                    clause.before().reversed().stream().limit(1).toList(),
                                    Symbol.BY,
                                    Symbol.PER,
                                    Symbol.EACH,
                                    Symbol.ASK)
                            ? null
                            : clause.items("when")),
            new Rule(
                    "from March to May",
                    "((BETWEEN one:DATES AND)|(FROM|SINCE|BETWEEN)? first:DATES (TO|UNTIL)) last:DATES",
                    PeriodRules::range),
            new Rule(
                    "2014 or later",
                    "when:DATES sign:OR_MORE",
                    clause -> open(clause, Operator.valueOf(clause.word("sign").detail()))),
            new Rule("before 2020", "BEFORE when:DATES", clause -> open(clause, Operator.UNDER)),
            new Rule("after 2020", "AFTER when:DATES", clause -> open(clause, Operator.OVER)),
            new Rule("since 2020", "SINCE when:DATES", clause -> open(clause, Operator.AT_LEAST)),
            new Rule("until 2020", "UNTIL when:DATES", clause -> open(clause, Operator.AT_MOST)),
            new Rule(
                    "a year greater than 2020",
                    "date:(DATE copula*) sign:COMPARE when:DATES",
                    clause -> Clause.join(
                            clause.item("date"),
                            open(clause, Operator.valueOf(clause.word("sign").detail())))));

    static final List<Rule> FILTERS = List.of(
            new Rule(
                    "hired in 2020",
                    "(?<!BY|PER|EACH|SORT|HIGHEST|MIN|MAX) date:DATE (copula|IN|FROM|FOR)* not:(NOT IN?)? both:BOTH? when:DATES",
                    clause -> Clause.join(
                            clause.items("both"),
                            clause.filterUnlessNot(
                                    during(clause, clause.attribute("date").field())))),
            new Rule(
                    "in 2020 or in 2021",
                    "first:FILTER between:((AND|OR|VERSUS|COMMA)+ (IN|FOR)?) when:DATES",
                    clause -> clause.condition("first") instanceof During first
                            ? Clause.join(
                                    clause.item("first"),
                                    clause.items("between"),
                                    new Filter(during(clause, first.tested())))
                            : null),
            new Rule(
                    "orders in 2020",
                    "when:DATES",
                    clause -> List.of(new Filter(during(clause, TimeFields.usual(clause))))));

    private PeriodRules() {}

    private static @Nullable List<Item> sharedYear(Clause clause) {
        Dates one = clause.dates("one");
        LocalDate from = one.period().from();
        LocalDate until = one.period().until();
        LocalDate later = clause.dates("other").period().from();
        if (!one.yearGuessed() || from == null || until == null || later == null) {
            return null;
        }
        int years = later.getYear() - from.getYear();
        boolean range = Clause.holds(clause.items("between"), Symbol.TO, Symbol.UNTIL, Symbol.AND);
        if (range && from.plusYears(years).isAfter(later)) {
            years--;
        }
        Period moved = new Period(
                from.plusYears(years), until.plusYears(years), one.period().unit());
        return Clause.join(new Dates(moved, false, one.start()), clause.items("between"), clause.item("other"));
    }

    private static List<Item> range(Clause clause) {
        Dates first = clause.dates(clause.has("one") ? "one" : "first");
        LocalDate from = first.period().from();
        LocalDate until = clause.dates("last").period().until();
        if (from == null || until == null || !from.isBefore(until)) {
            throw new Unreadable("The period ends before it begins.");
        }
        return List.of(new Dates(new Period(from, until, null), false, first.start()));
    }

    private static List<Item> open(Clause clause, Operator operator) {
        Dates dates = clause.dates("when");
        Period period = dates.period();
        Period opened =
                switch (operator) {
                    case EQUAL -> period;
                    case OVER -> new Period(period.until(), null, null);
                    case AT_LEAST -> new Period(period.from(), null, null);
                    case UNDER -> new Period(null, period.from(), null);
                    case AT_MOST -> new Period(null, period.until(), null);
                };
        if (opened.from() == null && opened.until() == null) {
            throw new Unreadable("I could not tell which period is meant.");
        }
        return List.of(new Dates(opened, false, dates.start()));
    }

    private static Condition during(Clause clause, Field date) {
        Period period = clause.dates("when").period();
        ColumnGuide column = clause.schema().guide(date);
        if (column.use() == Use.YEAR && !period.isWholeYears()) {
            throw new Unreadable("Only the year is stored in " + column.words() + ".");
        }
        return new During(date, period);
    }
}
