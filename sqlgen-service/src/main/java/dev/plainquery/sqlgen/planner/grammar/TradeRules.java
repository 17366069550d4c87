package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Filter;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Measure;
import dev.plainquery.sqlgen.planner.linking.Item.Top;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Condition;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Reduction;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import dev.plainquery.sqlgen.planner.schema.Trade;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What questions about selling leave unsaid: that the top customers are those who spent most, and the like. */
final class TradeRules {
    private static final String NO_SALES = "I could not tell which column holds the sales.";

    static final List<Rule> RULES = List.of(
            new Rule(
                    "how many tents did we sell",
                    "COUNT goods:(FILTER* ENTITY|FILTER) between:((IS|HAVE|THAT)*) sold:ENTITY",
                    TradeRules::unitsOf),
            new Rule(
                    "which product sold the most",
                    "sold:ENTITY end:(MOST|COMMONEST) (?!DISTINCT|COUNT|FILTER* (ENTITY|attribute|MEASURE))",
                    TradeRules::soldMost),
            new Rule("the most ordered product", "end:MOST sold:ENTITY (?=ENTITY)", TradeRules::soldMost),
            new Rule("the most popular product", "end:COMMONEST (?=FILTER* ENTITY|STOP|IN|$)", TradeRules::mostPopular),
            new Rule(
                    "the busiest day",
                    "end:COMMONEST (?=UNIT)",
                    clause -> clause.mentions(Symbol.ENTITY, Symbol.MEASURE)
                            ? null
                            : List.of(
                                    new Word(Symbol.MOST, clause.word("end").detail(), ""),
                                    new Measure(
                                            Aggregate.countOf(clause.context()
                                                    .choices()
                                                    .pick(
                                                            clause.context()
                                                                    .trade()
                                                                    .sales(),
                                                            NO_SALES)),
                                            Form.IMPLIED))),
            new Rule("what did Ada buy", "^ ask:ASK buyer:(FILTER*) sold:ENTITY", TradeRules::goodsBought),
            new Rule(
                    "how many tents are in stock",
                    "COUNT goods:(FILTER+) (IS|HAVE|VERB)* IN it:AMOUNT",
                    clause -> clause.column("it").says(WordClass.STOCK)
                            ? Clause.join(
                                    new Measure(new Aggregate(Reduction.SUM, clause.expression("it"))),
                                    clause.items("goods"))
                            : null),
            new Rule(
                    "the revenue of orders that include a tent",
                    "it:MEASURE rest:((OF|FROM|FOR) FILTER* sales:ENTITY THAT? HAVE)",
                    TradeRules::ofWholeSales),
            new Rule("the top customers", "top:LIMIT (?=FILTER* (ENTITY|TEXT|UNIT))", TradeRules::byRevenue),
            new Rule(
                    "how much did they spend",
                    "HOW_MUCH between:(.*?) (?<!HIGHEST|MOST) it:(AMOUNT|MEASURE)",
                    clause -> Clause.join(
                            Word.of(Symbol.ASK),
                            !clause.has("between") && clause.item("it") instanceof Attribute
                                    ? List.of(Word.of(Symbol.SUM))
                                    : List.of(),
                            clause.item("it"),
                            Word.of(Symbol.OF),
                            clause.items("between"))),
            new Rule(
                    "how much did we sell",
                    "HOW_MUCH between:(.*?) sold:ENTITY",
                    clause -> isSelling(clause)
                            ? Clause.join(
                                    Word.of(Symbol.ASK), revenue(clause), Word.of(Symbol.OF), clause.items("between"))
                            : null),
            new Rule("how much is the tent", "HOW_MUCH IS (?=A? (ENTITY|FILTER))", clause -> {
                TableGuide table = clause.context()
                        .guide(clause.after().stream()
                                .flatMap(Item::tables)
                                .findFirst()
                                .orElseThrow());
                Expression price = clause.context()
                        .either(clause.context().trade().priceOrWorth(table), "I found no price there.");
                return List.of(
                        Word.of(Symbol.ASK),
                        new Attribute(Symbol.AMOUNT, price, Form.SINGULAR, false),
                        Word.of(Symbol.OF));
            }));

    private TradeRules() {}

    private static @Nullable List<Item> unitsOf(Clause clause) {
        TableName goods = clause.items("goods").getLast().tables().findFirst().orElseThrow();
        TableGuide guide = clause.context().guide(goods);
        boolean sellable = guide.says(WordClass.LINE) || (guide.holdsNamedThings() && !guide.holdsPeople());
        if (!isSelling(clause)
                || !sellable
                || clause.context().trade().unitsSold().isEmpty()) {
            return null;
        }
        if (!guide.says(WordClass.LINE)
                && !clause.mentions(Symbol.FILTER, Symbol.DATES, Symbol.BY, Symbol.PER, Symbol.EACH)) {
            throw new Unreadable("Ask for the units sold, or for the number of different " + guide.plural() + ".");
        }
        return Clause.join(units(clause), Word.of(Symbol.OF), clause.items("goods"));
    }

    private static @Nullable List<Item> soldMost(Clause clause) {
        if (!isSelling(clause)) {
            return null;
        }
        Word most = new Word(Symbol.MOST, clause.word("end").detail(), "");
        return aboutGoods(clause)
                ? List.of(most, units(clause))
                : List.of(
                        most,
                        new Measure(Aggregate.countOf(clause.entity("sold").table())));
    }

    private static @Nullable List<Item> mostPopular(Clause clause) {
        boolean ofEntity = Clause.only(clause.all(), Attribute.class).stream()
                .noneMatch(attribute ->
                        attribute.symbol() == Symbol.TEXT && !clause.context().identifies(attribute.expression()));
        return ofEntity && aboutGoods(clause) && clause.word("end").text().contains("popular")
                ? List.of(new Word(Symbol.MOST, clause.word("end").detail(), ""), units(clause))
                : null;
    }

    private static @Nullable List<Item> byRevenue(Clause clause) {
        boolean keyed = clause.mentions(
                        Symbol.MOST,
                        Symbol.HIGHEST,
                        Symbol.COMMONEST,
                        Symbol.MEASURE,
                        Symbol.AMOUNT,
                        Symbol.COUNT,
                        Symbol.SORT,
                        Symbol.SUM,
                        Symbol.DATE)
                || isRankedByCount(clause.after());
        if (keyed || clause.context().previous() != null || !((Top) clause.item("top")).ranks()) {
            return null;
        }
        return List.of(
                clause.item("top"),
                new Word(Symbol.MOST, ((Top) clause.item("top")).descending() ? Word.UP : Word.DOWN, ""),
                revenue(clause));
    }

    private static @Nullable List<Item> goodsBought(Clause clause) {
        if (!isSelling(clause)
                || clause.word("ask").text().equals("who")
                || Clause.holds(clause.after(), Symbol.MEASURE, Symbol.AMOUNT)) {
            return null;
        }
        List<TableName> goods =
                clause.context().trade().goodsOf(units(clause).total().table());
        return Clause.join(
                clause.item("ask"),
                new Entity(clause.context().either(goods, NO_SALES), Form.PLURAL, null),
                Word.of(Symbol.THAT),
                clause.items("buyer"),
                clause.item("sold"));
    }

    /** Such an order counts with all that is on it. */
    private static @Nullable List<Item> ofWholeSales(Clause clause) {
        TableGuide sales = clause.context().guide(clause.entity("sales").table());
        if (!(clause.expression("it")
                        instanceof Aggregate(Reduction reduction, Expression amount, Condition only, String name))
                || !Trade.REVENUE.equals(name)
                || !sales.says(WordClass.SALE)) {
            return null;
        }
        Expression worth = clause.context().either(clause.context().trade().worth(sales), NO_SALES);
        return Clause.join(new Measure(new Aggregate(Reduction.SUM, worth)), clause.items("rest"));
    }

    private static boolean isRankedByCount(List<Item> items) {
        return IntStream.range(1, items.size())
                .anyMatch(index -> items.get(index - 1).symbol() == Symbol.BY
                        && items.get(index) instanceof Entity entity
                        && entity.form() == Form.PLURAL);
    }

    private static boolean aboutGoods(Clause clause) {
        return !clause.context().trade().unitsSold().isEmpty()
                && clause.all().stream()
                        .filter(item -> !(item instanceof Filter))
                        .flatMap(Item::tables)
                        .map(clause.context()::guide)
                        .filter(TableGuide::holdsNamedThings)
                        .limit(1)
                        .anyMatch(table -> !table.holdsPeople());
    }

    private static boolean isSelling(Clause clause) {
        Entity verb = clause.entity("sold");
        return !verb.isNoun() && clause.context().guide(verb.table()).says(WordClass.SALE);
    }

    private static Measure units(Clause clause) {
        return new Measure(
                clause.context().choices().pick(clause.context().trade().unitsSold(), NO_SALES), Form.IMPLIED);
    }

    private static Measure revenue(Clause clause) {
        return new Measure(
                clause.context().choices().pick(clause.context().trade().revenue(), NO_SALES), Form.IMPLIED);
    }
}
