package dev.plainquery.sqlgen.planner.schema;

import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Expression.Metric;
import dev.plainquery.sqlgen.planner.plan.Expression.PerRow;
import dev.plainquery.sqlgen.planner.plan.Expression.Product;
import dev.plainquery.sqlgen.planner.plan.JoinTree.Step;
import dev.plainquery.sqlgen.planner.plan.Reduction;
import dev.plainquery.sqlgen.planner.search.Choices.Option;
import java.util.List;
import java.util.function.Function;

/** What the everyday words of business mean in some tables, judged from their names: revenue, and units sold. */
public final class Trade {
    public static final String REVENUE = "revenue";

    private static final double FROM_LINES = 0.5;
    private static final double PER_RANK = 0.15;
    private static final double FROM_DOCUMENTS = 1.5;

    private final Neighbourhood tables;

    public Trade(Neighbourhood tables) {
        this.tables = tables;
    }

    /**
     * The glossary's metric, if it has one. Otherwise a sale's own total comes first, and its lines serve when the
     * question is about what was sold.
     */
    public List<Option<Expression>> revenue() {
        List<Option<Expression>> defined = tables.schema().definitions().stream()
                .filter(definition -> definition.kind() == Definition.Kind.METRIC)
                .filter(definition -> WordClass.REVENUE.has(
                        String.join(" ", Words.stems(definition.entry().term()))))
                .map(definition -> new Option<Expression>(
                        new Metric(definition.table(), definition.entry().term()), 0))
                .toList();
        return defined.isEmpty() ? inSales(this::money, REVENUE, FROM_LINES) : defined;
    }

    public List<Option<Expression>> unitsSold() {
        return inSales(table -> fields(table.typical(WordClass.QUANTITY)), "units sold", 0);
    }

    /** The tables that record sales or their lines. */
    public List<Option<TableName>> sales() {
        return tables.tables().stream()
                .filter(this::recordsSales)
                .map(table -> new Option<>(table.name(), doubt(table, FROM_LINES)))
                .toList();
    }

    /** The tables of the things that a table of sales says were sold. */
    public List<TableName> goodsOf(TableName sales) {
        return tables.stepsFrom(sales).stream()
                .filter(Step::isForward)
                .map(step -> tables.schema().guide(step.to()))
                .filter(table -> table.holdsNamedThings() && !table.holdsPeople())
                .map(TableGuide::name)
                .toList();
    }

    /** What a row of the table is worth: its own amount, or else the sum of its lines'. */
    public List<Expression> worth(TableGuide table) {
        List<Expression> own = money(table);
        if (!own.isEmpty()) {
            return own;
        }
        return lines(table).stream()
                .flatMap(lines -> money(lines).stream())
                .<Expression>map(amount -> new PerRow(table.name(), new Aggregate(Reduction.SUM, amount), List.of()))
                .toList();
    }

    public List<Expression> priceOrWorth(TableGuide table) {
        List<Expression> prices = fields(table.typical(WordClass.PRICE));
        return prices.isEmpty() || !table.typical(WordClass.MONEY).isEmpty() ? worth(table) : prices;
    }

    /** The tables that hold the lines of this one's rows. */
    public List<TableGuide> lines(TableGuide table) {
        return tables.stepsFrom(table.name()).stream()
                .filter(Step::fansOut)
                .map(step -> tables.schema().guide(step.to()))
                .filter(child -> child.says(WordClass.LINE) || child.table().kind() == Table.Kind.VIRTUAL)
                .filter(child -> child.singular().startsWith(table.singular()) || !table.holdsNamedThings())
                .toList();
    }

    private List<Expression> money(TableGuide table) {
        // A "unit amount" is a price.
        List<ColumnGuide> amounts = table.typical(WordClass.MONEY).stream()
                .filter(column -> !column.name().ownWords().contains("unit"))
                .toList();
        List<ColumnGuide> quantities = table.typical(WordClass.QUANTITY);
        List<ColumnGuide> prices = table.typical(WordClass.PRICE);
        // How a discount applies cannot be told from its name, and leaving it out would overstate the amount.
        boolean discounted = table.columns().stream().anyMatch(column -> column.says(WordClass.DISCOUNT));
        if (amounts.isEmpty() && quantities.size() == 1 && prices.size() == 1 && !discounted) {
            return List.of(
                    new Product(quantities.getFirst().field(), prices.getFirst().field()));
        }
        return fields(amounts);
    }

    private List<Option<Expression>> inSales(
            Function<TableGuide, List<Expression>> numbers, String name, double costOfLines) {
        return tables.tables().stream()
                .filter(this::recordsSales)
                .flatMap(table -> numbers.apply(table).stream()
                        .map(number -> new Option<Expression>(
                                new Aggregate(
                                        Reduction.SUM,
                                        number,
                                        null,
                                        table.table().kind() == Table.Kind.VIRTUAL ? null : name + unitOf(number)),
                                doubt(table, costOfLines))))
                .toList();
    }

    private String unitOf(Expression number) {
        Expression amount = number instanceof Product product ? product.price() : number;
        return amount instanceof Expression.Field field
                        && tables.schema().guide(field).isInCents()
                ? " in cents"
                : "";
    }

    private boolean recordsSales(TableGuide table) {
        return table.names().getFirst().parts().stream()
                .map(Name.Part::word)
                .filter(word -> !WordClass.LINE.has(word) && !WordClass.SILENT.has(word) && word.length() > 2)
                .reduce((first, last) -> last)
                .filter(WordClass.SALE::has)
                .isPresent();
    }

    private static double doubt(TableGuide table, double costOfLines) {
        int rank = table.names().getFirst().parts().stream()
                .mapToInt(part -> WordClass.SALE.words().indexOf(part.word()))
                .max()
                .orElse(0);
        return rank * PER_RANK
                + (table.says(WordClass.LINE) ? costOfLines : 0)
                + (table.table().kind() == Table.Kind.VIRTUAL ? FROM_DOCUMENTS : 0);
    }

    private static List<Expression> fields(List<ColumnGuide> columns) {
        return columns.stream().<Expression>map(ColumnGuide::field).toList();
    }
}
