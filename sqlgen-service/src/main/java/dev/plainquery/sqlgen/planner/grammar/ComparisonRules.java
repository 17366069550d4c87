package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.sqlgen.planner.english.Unit;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Bound;
import dev.plainquery.sqlgen.planner.linking.Item.Filter;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Numeral;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Condition;
import dev.plainquery.sqlgen.planner.plan.Condition.All;
import dev.plainquery.sqlgen.planner.plan.Condition.Compare;
import dev.plainquery.sqlgen.planner.plan.Condition.OneOf;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Expression.Constant;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Overall;
import dev.plainquery.sqlgen.planner.plan.Expression.PerRow;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Operator;
import dev.plainquery.sqlgen.planner.plan.Reduction;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide.Use;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Comparisons of a number, a count or a total with a bound. */
final class ComparisonRules {
    /** The same rows come of reading a year as a period, which is preferred so that the two do not tie. */
    private static final double YEAR_AS_NUMBER = 0.9;

    /** These describe the noun after them, which may then be counted. */
    static final List<Rule> ADJECTIVES = List.of(
            new Rule("5 star reviews", "number:NUMERAL (?=AMOUNT FILTER* ENTITY)", ComparisonRules::exactly),
            new Rule("4+ star reviews", "bound:BOUND it:AMOUNT (?=FILTER* ENTITY)", ComparisonRules::compared));

    static final List<Rule> RULES = List.of(
            new Rule(
                    "more than 3 orders",
                    "bound:BOUND DISTINCT? kept:(FILTER*) it:(ENTITY|TEXT)",
                    ComparisonRules::counted),
            new Rule(
                    "over 100 in revenue",
                    "bound:BOUND (IN|OF)? it:(AMOUNT|MEASURE) (?!copula* (BOUND|NUMERAL))",
                    ComparisonRules::compared),
            new Rule(
                    "a price over 20",
                    "it:(AMOUNT|MEASURE|KEY|DATE) (copula|IN)* not:NOT? bound:BOUND",
                    clause -> asksHowMany(clause) ? null : compared(clause)),
            new Rule(
                    "a total in 2024 of over 20",
                    "it:(AMOUNT|MEASURE) kept:((link* FILTER)+) copula+ not:NOT? bound:BOUND",
                    clause -> Clause.holds(clause.before(), Symbol.ENTITY, Symbol.TEXT)
                                    && !Clause.holds(clause.items("kept"), Symbol.THAT)
                            ? Clause.join(compared(clause), clause.items("kept"))
                            : null),
            new Rule(
                    "over 5 but under 10",
                    "first:FILTER and:(AND|OR|BUT|COMMA) again:(link* ENTITY)? copula* bound:BOUND",
                    clause -> clause.condition("first") instanceof Compare first
                            ? Clause.join(
                                    clause.item("first"),
                                    clause.item("and"),
                                    clause.items("again"),
                                    new Filter(comparison(first.tested(), clause)))
                            : null),
            new Rule(
                    "aged 33 or 45",
                    "(?<=FILTER (OR|AND|COMMA)) number:NUMERAL (?!ENTITY|AMOUNT|TEXT)",
                    ComparisonRules::exactly),
            new Rule(
                    "ordered more than twice",
                    "it:ENTITY kept:() bound:BOUND",
                    clause -> clause.entity("it").isNoun() ? null : counted(clause)),
            new Rule(
                    "a salary of 80000",
                    "it:(AMOUNT|MEASURE|KEY|DATE) copula* not:(NOT|OTHER_THAN)? number:NUMERAL (?!ENTITY)",
                    ComparisonRules::exactly),
            new Rule(
                    "5 stars, exactly 2 orders",
                    "(?<!IN|OF|FOR) number:NUMERAL (?=AMOUNT|DISTINCT? FILTER* (ENTITY|TEXT))",
                    ComparisonRules::exactly),
            new Rule("order 1042", "it:ENTITY COUNT? number:NUMERAL", ComparisonRules::byKey),
            new Rule(
                    "a phone number of 5551234",
                    "it:TEXT copula* number:NUMERAL",
                    clause -> clause.numeral("number").text().matches("\\d{4,}")
                            ? List.of(new Filter(new OneOf(
                                    clause.attribute("it").field(),
                                    List.of(clause.numeral("number").text()))))
                            : null),
            new Rule(
                    "invoices over $20",
                    "bound:BOUND",
                    clause -> List.of(new Filter(comparison(usualNumber(clause), clause)))));

    private ComparisonRules() {}

    /** In "how many orders are over 20", it is not their number that is over 20. */
    private static boolean asksHowMany(Clause clause) {
        return clause.expression("it") instanceof Aggregate count
                && count.reduction().counts()
                && clause.before().stream().allMatch(item -> item.symbol() == Symbol.ASK || item.symbol() == Symbol.IS);
    }

    private static List<Item> exactly(Clause clause) {
        return Clause.join(
                clause.items("it"),
                clause.has("not") ? List.of(Word.of(Symbol.NOT)) : List.of(),
                new Bound(Operator.EQUAL, clause.numeral("number"), null));
    }

    private static @Nullable List<Item> counted(Clause clause) {
        Numeral number = ((Bound) clause.item("bound")).number();
        if (number == null || number.money() || number.unit() != null) {
            return null;
        }
        Expression count = MeasureRules.counting(clause.expression("it"), clause.context());
        return Clause.join(new Filter(comparison(forOwner(count, clause), clause)), clause.items("kept"));
    }

    private static List<Item> compared(Clause clause) {
        Expression number = clause.expression("it");
        Condition condition = comparison(number.isTotal() ? forOwner(number, clause) : number, clause);
        return clause.filterUnlessNot(condition);
    }

    /** A total is taken for each of the things that it describes, or else for each group. */
    private static Expression forOwner(Expression total, Clause clause) {
        Expression owner =
                Owners.of(clause).orElseThrow(() -> new Unreadable("I could not tell what the total is compared for."));
        if (!(owner instanceof Rows rows)) {
            return total;
        }
        if (clause.context().fansOut(rows.table(), total.table())) {
            return new PerRow(rows.table(), total, List.of());
        }
        if (total instanceof Aggregate sum && sum.reduction() == Reduction.SUM) {
            return sum.argument();
        }
        throw new Unreadable("Each " + clause.context().guide(rows.table()).singular() + " has only one of those.");
    }

    private static Condition comparison(Expression tested, Clause clause) {
        if (tested instanceof Field field && clause.schema().guide(field).isTime()) {
            clause.context().choices().pay(YEAR_AS_NUMBER);
        }
        Bound bound = (Bound) clause.item("bound");
        Numeral number = bound.number();
        if (number == null) {
            if (tested.isTotal() || tested instanceof PerRow) {
                throw new Unreadable("I cannot compare a total with the average of totals.");
            }
            return new Compare(tested, bound.operator(), new Overall(new Aggregate(Reduction.AVG, tested), List.of()));
        }
        Condition lower = new Compare(tested, bound.operator(), constant(number, bound.upper(), tested, clause));
        return bound.upper() == null
                ? lower
                : new All(List.of(
                        lower, new Compare(tested, Operator.AT_MOST, constant(bound.upper(), number, tested, clause))));
    }

    /** @param other the range's other end, which may be the only one to say the unit */
    private static Constant constant(Numeral number, @Nullable Numeral other, Expression tested, Clause clause) {
        Expression measured = tested instanceof PerRow each ? each.total() : tested;
        measured = measured instanceof Aggregate total && !total.reduction().counts() ? total.argument() : measured;
        ColumnGuide column = measured instanceof Field field ? clause.schema().guide(field) : null;
        if (column != null && !column.column().type().isNumber()) {
            throw new Unreadable("\"" + number.text() + "\" cannot be compared with " + column.words() + ".");
        }
        Unit unit = number.unit() == null && other != null ? other.unit() : number.unit();
        if (unit == null
                && column != null
                && column.isInCents()
                && number.number().signum() != 0) {
            if (!number.money() && (other == null || !other.money())) {
                throw new Unreadable("That amount is stored in cents. Write \"$" + number.text() + "\" or \""
                        + number.text() + " cents\".");
            }
            return new Constant(tested.table(), number.number().movePointRight(2));
        }
        if (unit == null) {
            return new Constant(tested.table(), number.number());
        }
        Unit stored = Optional.ofNullable(column)
                .flatMap(ColumnGuide::unit)
                .filter(it -> it.dimension().equals(unit.dimension()))
                .orElseThrow(() -> new Unreadable("I could not tell in which unit to take \"" + number.text() + "\"."));
        return new Constant(tested.table(), unit.convert(number.number(), stored));
    }

    private static @Nullable List<Item> byKey(Clause clause) {
        TableGuide table = clause.context().guide(clause.entity("it").table());
        Numeral number = clause.numeral("number");
        return table.key().size() != 1
                        || clause.entity("it").form() != Form.SINGULAR
                        || !number.text().matches("\\d+")
                ? null
                : table.column(table.key().getFirst())
                        .filter(key -> key.column().type().isNumber())
                        .map(key -> List.<Item>of(
                                clause.item("it"),
                                new Filter(new Compare(
                                        key.field(), Operator.EQUAL, new Constant(table.name(), number.number())))))
                        .orElse(null);
    }

    /** A number in the same unit; else an age; else a price or an amount. */
    private static Expression usualNumber(Clause clause) {
        String reason = "I could not tell which number is compared.";
        Numeral number = ((Bound) clause.item("bound")).number();
        Context context = clause.context();
        TableGuide table = context.guide(Owners.nearestTable(clause).orElseThrow(() -> new Unreadable(reason)));
        Unit unit = number == null ? null : number.unit();
        List<Expression> measured = table.columns().stream()
                .filter(column -> column.use() == Use.NUMBER && number != null && !number.money())
                .filter(column -> unit == null
                        ? column.says(WordClass.AGE)
                        : column.unit()
                                .filter(it -> it.dimension().equals(unit.dimension()))
                                .isPresent())
                .<Expression>map(ColumnGuide::field)
                .toList();
        return context.either(
                measured.isEmpty() && unit == null ? context.trade().priceOrWorth(table) : measured, reason);
    }
}
