package dev.plainquery.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DemoShopTest {
    private static final TestDatabase SHOP =
            TestServers.newDatabase(DataFiles.text(DemoDatabase.class, "demo-shop.sql"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) > 3000 AND max(ordered_at) > now() - interval '2 days' AND max(ordered_at) <= now() FROM orders",
                "SELECT bool_and(total = (SELECT sum(line_total) FROM order_items WHERE order_id = orders.id)) FROM orders",
                "SELECT bool_and(ordered_at::date >= signed_up_on) FROM orders JOIN customers c ON c.id = customer_id",
                "SELECT count(DISTINCT name) = count(*) FROM customers",
                "SELECT count(*) > 100 AND bool_and(jsonb_array_length(line_items) > 0) FROM documents"
            })
    void theShopAddsUp(String fact) {
        assertThat(SHOP.rows(fact)).containsExactly(List.of(true));
    }
}
