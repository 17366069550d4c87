package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Measure;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.schema.Neighbourhood;
import dev.plainquery.sqlgen.planner.schema.Trade;
import dev.plainquery.sqlgen.planner.search.Choices.Option;
import java.util.List;
import java.util.stream.Stream;

/** Finds the everyday words of business: revenue, spent, sold, best-selling. */
final class TradeLinker {
    private static final Phrases WORDS = new Phrases("trade-words.txt");
    private static final double INFERRED = 0.45;
    private static final double OTHER_SENSE = 1.4;

    private final Lattice lattice;
    private final Trade trade;

    TradeLinker(Lattice lattice, Neighbourhood tables) {
        this.lattice = lattice;
        this.trade = new Trade(tables);
    }

    /** In a large catalog, these words call for the tables that record sales. */
    static boolean speaksOfTrade(Lattice lattice) {
        return !WORDS.findIn(lattice.tokens()).isEmpty();
    }

    void link() {
        for (Phrases.Found found : WORDS.findIn(lattice.tokens())) {
            switch (found.meaning()) {
                case "revenue" -> measures(found, trade.revenue(), Form.SINGULAR, List.of());
                case "spending" -> measures(found, trade.revenue(), Form.VERB, List.of());
                case "units" -> measures(found, trade.unitsSold(), Form.PLURAL, List.of());
                case "best selling" -> measures(found, trade.unitsSold(), Form.IMPLIED, most(Word.UP));
                case "worst selling" -> measures(found, trade.unitsSold(), Form.IMPLIED, most(Word.DOWN));
                case "highest revenue" -> measures(found, trade.revenue(), Form.IMPLIED, most(Word.UP));
                case "best sellers" -> bestSellers(found);
                case "average sale" -> measures(found, trade.revenue(), Form.SINGULAR, List.of(Word.of(Symbol.AVG)));
                case "sales" -> sales(found, Form.PLURAL, OTHER_SENSE);
                case "selling" -> sales(found, Form.VERB, 0);
                default ->
                    throw new IllegalStateException("trade-words.txt has an unknown meaning: " + found.meaning());
            }
        }
    }

    private void measures(Phrases.Found found, List<Option<Expression>> totals, Form form, List<Item> lead) {
        for (Option<Expression> total : totals) {
            Item[] items = Stream.concat(lead.stream(), Stream.of(new Measure(total.value(), form)))
                    .toArray(Item[]::new);
            lattice.add(found.start(), found.end(), Term.Kind.COLUMN, Sense.of(INFERRED + total.cost(), items));
        }
    }

    private void bestSellers(Phrases.Found found) {
        Form form = lattice.tokens().get(found.end() - 1).isPlural() ? Form.PLURAL : Form.SINGULAR;
        for (Option<Expression> units : trade.unitsSold()) {
            for (TableName goods : trade.goodsOf(units.value().table())) {
                lattice.add(
                        found.start(),
                        found.end(),
                        Term.Kind.ENTITY,
                        Sense.of(
                                INFERRED + units.cost(),
                                most(Word.UP).getFirst(),
                                new Measure(units.value(), Form.IMPLIED),
                                new Entity(goods, form, null)));
            }
        }
    }

    private void sales(Phrases.Found found, Form form, double cost) {
        for (Option<TableName> sales : trade.sales()) {
            lattice.remove(found.start(), term -> term.is(Symbol.VERB));
            lattice.add(
                    found.start(),
                    found.end(),
                    Term.Kind.ENTITY,
                    Sense.of(INFERRED + cost + sales.cost(), new Entity(sales.value(), form, null)));
        }
    }

    private static List<Item> most(String direction) {
        return List.of(new Word(Symbol.MOST, direction, ""));
    }
}
