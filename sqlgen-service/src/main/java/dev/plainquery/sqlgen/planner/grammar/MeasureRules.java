package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Measure;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Reduction;
import dev.plainquery.sqlgen.planner.plan.Request;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide.Use;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Counts, sums, averages and extremes. */
final class MeasureRules {

    static final List<Rule> RULES = List.of(
            new Rule(
                    "the cancellation rate",
                    "it:FILTER RATE",
                    clause -> List.of(
                            Word.of(Symbol.SHARE),
                            new Measure(Aggregate.countOf(clause.condition("it").table())),
                            clause.item("it"))),
            new Rule(
                    "how many kinds of tool",
                    "count:COUNT DISTINCT? kept:(FILTER*) it:(TEXT|KEY|DATE)",
                    clause -> measure(clause, counting(clause.expression("it"), clause.context()))),
            new Rule(
                    "how many cities and countries",
                    "first:MEASURE and:(AND|COMMA AND?) it:TEXT (?!OF)",
                    clause -> clause.expression("first") instanceof Aggregate first
                                    && first.reduction() == Reduction.COUNT_DISTINCT
                                    && clause.attribute("it").form() == Form.PLURAL
                            ? Clause.join(
                                    clause.item("first"),
                                    clause.items("and"),
                                    new Measure(counting(clause.expression("it"), clause.context())))
                            : null),
            new Rule(
                    "how many Irish authors",
                    "DISTINCT? COUNT (OF THEM?)? DISTINCT? kept:((NEW|NOT|FILTER)*) it:ENTITY",
                    MeasureRules::count),
            new Rule("how many people live there", "count:COUNT it:AMOUNT", MeasureRules::countOfAmount),
            new Rule(
                    "how many units",
                    "COUNT it:MEASURE",
                    clause -> ((Measure) clause.item("it")).form() == Form.PLURAL ? clause.items("it") : null),
            new Rule("how many days", "COUNT DISTINCT? unit:UNIT", clause -> {
                throw new Unreadable("I cannot count " + clause.word("unit").text() + ".");
            }),
            new Rule(
                    "order count",
                    "kept:() it:ENTITY COUNT (?!DISTINCT? FILTER* (ENTITY|attribute))",
                    clause -> clause.entity("it").form() == Form.SINGULAR ? count(clause) : null),
            new Rule(
                    "how many customers and products",
                    "first:MEASURE and:(AND|COMMA AND?) kept:(FILTER*) it:ENTITY (?!attribute)",
                    clause -> clause.expression("first") instanceof Aggregate first
                                    && first.reduction() == Reduction.COUNT
                                    && clause.entity("it").form() == Form.PLURAL
                            ? Clause.join(clause.item("first"), clause.items("and"), count(clause))
                            : null),
            new Rule(
                    "the largest and smallest receipts",
                    "(MAX AND MIN|MIN AND MAX) (?=FILTER* ENTITY)",
                    clause -> List.of(Word.of(Symbol.EXTREMES))),
            new Rule(
                    "the average and maximum age",
                    "how:(reduction ((AND|COMMA)+ reduction)*) OF? (THEIR|THEM)? each:PERIODIC? kept:(FILTER*) it:((AMOUNT|DATE) ((AND|COMMA)+ AMOUNT)*|MEASURE) (?!MEASURE)",
                    MeasureRules::reduce),
            new Rule(
                    "the total of invoices",
                    "how:(SUM|AVG) of:OF? kept:(FILTER*) it:ENTITY (?!attribute)",
                    MeasureRules::ofEntity),
            new Rule(
                    "10 returned in total",
                    "it:AMOUNT between:(BOUND?) IN_TOTAL",
                    clause -> clause.context().isAdditive(clause.expression("it"))
                            ? Clause.join(
                                    new Measure(new Aggregate(Reduction.SUM, clause.expression("it"))),
                                    clause.items("between"))
                            : null),
            new Rule(
                    "how many are there?",
                    "COUNT (?=link* (FILTER|BOUND|STOP|IN_TOTAL|NOT|EACH|PER|ENTITY|$))",
                    clause -> {
                        Request previous = clause.context().previous();
                        return previous == null
                                ? null
                                : List.of(new Measure(counting(previous.topic(), clause.context())));
                    }),
            new Rule("what about the average?", "how:reduction (?=(OF|FOR)? THEM? (STOP|AND|$))", clause -> {
                Request previous = clause.context().previous();
                Optional<Expression> amount = previous == null ? Optional.empty() : previous.amount(clause.schema());
                return amount.<List<Item>>map(
                                it -> List.of(new Measure(reduced(clause.item("how"), it, clause.context()))))
                        .orElse(null);
            }));

    private MeasureRules() {}

    /** Names are counted as the things that have them; other columns by their different values. */
    static Aggregate counting(Expression counted, Context context) {
        if (counted instanceof Rows) {
            return new Aggregate(Reduction.COUNT, counted);
        }
        if (counted instanceof Field field && context.schema().guide(field).use() == Use.OPAQUE) {
            throw new Unreadable("The values of " + field.column() + " cannot be compared.");
        }
        return new Aggregate(Reduction.COUNT_DISTINCT, counted);
    }

    private static List<Item> measure(Clause clause, Expression total) {
        return Clause.join(new Measure(total), clause.items("kept"));
    }

    private static List<Item> count(Clause clause) {
        TableGuide table = clause.context().guide(clause.entity("it").table());
        boolean byName = clause.mentions(Symbol.DISTINCT) && table.hasNamesOfKinds();
        Expression counted = byName ? table.labels().getFirst().field() : new Rows(table.name());
        return measure(
                clause,
                clause.mentions(Symbol.DISTINCT)
                        ? counting(counted, clause.context())
                        : countingOrTallying(counted, clause.context()));
    }

    /** Where each row has a "count" of its own, the number of things may be that of the rows or the sum of those. */
    static Aggregate countingOrTallying(Expression counted, Context context) {
        List<Aggregate> ways = new ArrayList<>(List.of(counting(counted, context)));
        if (counted instanceof Rows rows) {
            context.guide(rows.table()).columns().stream()
                    .filter(column -> column.use() == Use.NUMBER
                            && column.name().ownWords().equals(List.of("count")))
                    .forEach(column -> ways.add(new Aggregate(Reduction.SUM, column.field())));
        }
        return context.either(ways, "");
    }

    private static List<Item> countOfAmount(Clause clause) {
        Expression amount = clause.expression("it");
        if (!clause.context().isAdditive(amount) || clause.context().says(amount, WordClass.MONEY)) {
            throw new Unreadable("I could not tell what is to be counted.");
        }
        return clause.word("count").detail().isEmpty()
                ? clause.items("it")
                : List.of(new Measure(new Aggregate(Reduction.SUM, amount)));
    }

    private static List<Item> reduce(Clause clause) {
        List<Item> measures = new ArrayList<>();
        for (Item number : clause.items("it")) {
            for (Item how : clause.items("how")) {
                if (!(number instanceof Word) && how.symbol() != Symbol.AND && how.symbol() != Symbol.COMMA) {
                    measures.add(new Measure(reduced(how, Clause.expressionOf(number), clause.context())));
                }
            }
        }
        List<Item> period = clause.has("each")
                ? List.of(
                        Word.of(Symbol.PER),
                        new Word(Symbol.UNIT, clause.word("each").detail(), ""))
                : List.of();
        return Clause.join(measures, period, clause.items("kept"));
    }

    private static Expression reduced(Item how, Expression number, Context context) {
        Reduction reduction = Reduction.valueOf(how.symbol().name());
        boolean extreme = reduction == Reduction.MIN || reduction == Reduction.MAX;
        if (!extreme
                && number instanceof Field field
                && context.schema().guide(field).use() == Use.DATE) {
            throw new Unreadable("Dates cannot be added up.");
        }
        return number.isTotal() && reduction == Reduction.SUM ? number : new Aggregate(reduction, number);
    }

    private static List<Item> ofEntity(Clause clause) {
        Entity entity = clause.entity("it");
        Context context = clause.context();
        List<Expression> worth = context.trade().worth(context.guide(entity.table()));
        // "Total orders" is a count, where "total refunds" and "the total of the orders" are money.
        boolean money = clause.has("of")
                || clause.word("how").text().endsWith(" of")
                || context.guide(entity.table()).isA(WordClass.PAYMENT);
        boolean counted = entity.form() == Form.PLURAL && !(money && !worth.isEmpty());
        Expression number = counted
                ? Aggregate.countOf(entity.table())
                : context.either(worth, "I could not tell which number is meant.");
        return measure(clause, reduced(clause.item("how"), number, context));
    }
}
