package dev.plainquery.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.testing.Api;
import dev.plainquery.testing.MysqlTestServer;
import dev.plainquery.testing.OtherDatabase;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The whole product on a second engine. */
final class MysqlTest {
    private static final String SETUP = """
            CREATE TABLE customers (id int PRIMARY KEY, name varchar(40), country varchar(40));
            CREATE TABLE orders (id int PRIMARY KEY, customer_id int, ordered_at datetime, total decimal(8, 2),
              FOREIGN KEY (customer_id) REFERENCES customers (id));
            CREATE TABLE uploads (id int PRIMARY KEY, doc_type varchar(20), doc json);
            INSERT INTO customers VALUES (1, 'Ann Lee', 'France'), (2, 'Bo Berg', 'Sweden');
            INSERT INTO orders VALUES (1, 1, '2025-01-31 23:30', 75), (2, 1, '2025-06-15', 10), (3, 2, '2026-02-10', 50);
            INSERT INTO uploads VALUES
              (1, 'receipt', '{"store": "Corner", "items": [{"amount": "$1,200.50"}, {"amount": 4}, {"amount": "torn"}]}'),
              (2, 'memo', '{"text": "hello"}');
            """;

    @Test
    void answersMendsRefusesAndFilters() {
        OtherDatabase database = MysqlTestServer.newDatabase(SETUP);
        Api api = SharedProduct.withoutModel().api();
        String connection = api.connect(database.connectRequest());
        api.put(
                        "/connections/" + connection + "/policies/customer",
                        Map.of("tables", Map.of("orders", Map.of("rows", "customer_id = :customer"))))
                .requireSuccess();
        Map<String, Object> key = Map.of("name", connection, "role", "customer", "attributes", Map.of("customer", 2));
        Api customer = api.withKey(api.post("/keys", key).requireSuccess().text("/key"));

        assertThat(firstRow(api.ask(connection, "How many customers are in France?")))
                .containsExactly("1");
        assertThat(firstRow(api.ask(connection, "Top customer by revenue"))).contains("Ann Lee", "85");
        assertThat(firstRow(api.ask(connection, "Revenue by year"))).contains("2025", "85");
        assertThat(firstRow(api.execute(connection, "SELECT TOP 1 [name] FROM Customer ORDER BY id")))
                .containsExactly("Ann Lee");
        assertThat(firstRow(customer.ask(connection, "How many orders are there?")))
                .containsExactly("1");
        assertThat(api.execute(connection, "SELECT * FROM orders INTO OUTFILE 'orders.txt'")
                        .body())
                .containsIgnoringCase("unsafe_sql");
        Api.Response receipts = api.execute(connection, "SELECT sum(amount) AS total FROM receipt_items");
        assertThat(firstRow(receipts)).containsExactly("1204.5");
        assertThat(receipts.body()).contains("1 value of receipt_items.amount");
    }

    private static List<String> firstRow(Api.Response answer) {
        return answer.requireSuccess()
                .json()
                .at("/data/0")
                .valueStream()
                .map(cell -> cell.isNumber()
                        ? cell.decimalValue().stripTrailingZeros().toPlainString()
                        : cell.asText())
                .toList();
    }
}
