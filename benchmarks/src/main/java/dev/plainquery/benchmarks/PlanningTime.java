package dev.plainquery.benchmarks;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.requests.NamesakeLookup;
import dev.plainquery.events.requests.ValueLookup;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sqlgen.planner.Outcome;
import dev.plainquery.sqlgen.planner.PlanRequest;
import dev.plainquery.sqlgen.planner.RulePlanner;
import dev.plainquery.sqlgen.values.SearchableColumns;
import dev.plainquery.sqlgen.values.ValueFinder;
import dev.plainquery.sqlgen.values.ValueIndex;
import dev.plainquery.store.connections.StoredValues.ColumnValues;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How long the rule planner takes over a shop's tables, alone and among 10,000 others. Value search is included. */
public final class PlanningTime {
    private static final int ROUNDS = 150;
    private static final List<String> QUESTIONS = List.of(
            "How many customers are in France?",
            "Revenue by month in 2025",
            "Top 5 products by revenue last year",
            "Which customer has placed the most orders?",
            "What is the average order value for each country?",
            "List the names and cities of customers who have never ordered",
            "Products in Camping with a price between $20 and $1,200, sorted by name",
            "What percentage of orders were cancelled?",
            "How many customers have more than 3 orders in 2025?",
            "Why did sales fall last spring?");

    private PlanningTime() {}

    public static void main(String[] arguments) {
        measure(0);
        measure(10_000);
    }

    private static void measure(int otherTables) {
        List<Table> tables = new ArrayList<>(List.of(
                table("categories", "name"),
                table("products", "name", "price", "category_id>categories"),
                table("customers", "name", "city", "country"),
                table("orders", "status", "total", "order_date", "customer_id>customers"),
                table("order_items", "quantity", "price", "order_id>orders", "product_id>products")));
        for (int number = 0; number < otherTables; number++) {
            String parent = number % 10 == 0 ? "customer_id>customers" : "parent_id>" + name(number - 1);
            tables.add(
                    table(name(number), "name", "status", "price", "created_date", name(number / 2) + "_note", parent));
        }
        Catalog catalog = new Catalog("public", tables);
        View view = View.unrestricted(catalog, List.of());
        ValueIndex index = new ValueIndex();
        index.replace(new ColumnValues(new TableName("public", "customers"), "country", List.of("France", "Spain")));
        index.replace(new ColumnValues(new TableName("public", "categories"), "name", List.of("Camping", "Cooking")));
        index.replace(new ColumnValues(new TableName("public", "orders"), "status", List.of("cancelled", "delivered")));
        index.publish(catalog);
        ValueFinder values =
                index.finder(new SearchableColumns(view, catalog), lookup -> new ValueLookup.Found(List.of()));
        RulePlanner planner = new RulePlanner();
        Function<String, Outcome> plan = question -> planner.plan(new PlanRequest(
                question,
                null,
                Conversation.NEW,
                view,
                ConnectionSettings.DEFAULTS,
                Dialects.of("postgres"),
                LocalDate.of(2026, 3, 18),
                values,
                lookup -> new NamesakeLookup.Found(List.of())));

        IntConsumer planning = turn -> Objects.requireNonNull(plan.apply(QUESTIONS.get(turn % QUESTIONS.size())));
        double first = Timings.of(1, planning).medianMillis();
        long answered = QUESTIONS.stream()
                .map(plan)
                .filter(Outcome.Planned.class::isInstance)
                .count();
        IntStream.range(0, ROUNDS * QUESTIONS.size()).forEach(planning);
        Timings timings = Timings.of(ROUNDS * QUESTIONS.size(), planning);
        System.out.printf(
                "%,d tables: median %.2f ms, p95 %.2f ms; first question %.0f ms; %d of %d answered%n",
                tables.size(), timings.medianMillis(), timings.percentileMillis(95), first, answered, QUESTIONS.size());
    }

    /** A made-up word for each number. */
    private static String name(int number) {
        return String.format("%04d", number)
                .chars()
                .mapToObj(digit -> "bacedifogukalemiporu".substring(2 * (digit - '0'), 2 * (digit - '0') + 2))
                .collect(Collectors.joining());
    }

    private static Table table(String name, String... columnNames) {
        TableName table = new TableName("public", name);
        List<Column> columns = new ArrayList<>();
        List<Relationship> keys = new ArrayList<>();
        for (String column :
                Stream.concat(Stream.of("id"), Stream.of(columnNames)).toList()) {
            String[] parts = column.split(">", 2);
            ValueType type = parts[0].matches(".*id|price|total|quantity")
                    ? ValueType.INTEGER
                    : parts[0].endsWith("date") ? ValueType.DATE : ValueType.TEXT;
            columns.add(new Column(parts[0], type.name(), type, false, List.of(), SemanticType.OTHER, null, null));
            if (parts.length > 1) {
                keys.add(new Relationship(
                        table, List.of(parts[0]), new TableName("public", parts[1]), List.of("id"), true));
            }
        }
        return new Table(table, Table.Kind.TABLE, columns, List.of("id"), List.of(), keys, null, null, null);
    }
}
