package dev.plainquery.system;

import static dev.plainquery.system.SharedProduct.MODEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.Cluster;
import dev.plainquery.testing.RunningProduct;
import dev.plainquery.testing.TestServers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each of the seven lists is learned from real questions, and then changes what the model is sent. */
class LessonsTest {
    private static final String SHOP = """
            CREATE TABLE customer (id int PRIMARY KEY, name text);
            CREATE TABLE sale (id int PRIMARY KEY, town text, sold_on date, eur int, units text);
            INSERT INTO customer VALUES (1, 'Alder'), (2, 'Birch');
            INSERT INTO sale VALUES (1, 'Oslo', '2026-05-03', 10, '1'), (2, 'Riga', '2026-05-20', 20, '4');
            """;
    private static final String TOTAL = "SELECT sum(eur) FROM sale";
    private static final String COUNT = "SELECT count(*) FROM sale";
    private static final String UNCONVERTED = "SELECT sum(units) FROM sale";
    private static final String CONVERTED = "SELECT sum(units::int) FROM sale";

    @Test
    void everyListIsUsedAtOnceAfterARestartAndOnASecondReplica() {
        Cluster cluster = SharedProduct.cluster();
        Api api = cluster.api();
        String shop = api.connect(TestServers.newDatabase(SHOP).connectRequest());
        teach(api, shop);
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> assertEveryListIsUsed(api, shop));

        try (RunningProduct second = cluster.addReplica("sqlgen")) {
            cluster.service("sqlgen").close();
            assertEveryListIsUsed(api, shop);
            assertThat(second.process().isAlive()).isTrue();
        } finally {
            cluster.restart("sqlgen");
        }
        cluster.restart("learning");
        assertEveryListIsUsed(api, shop);
    }

    private static void teach(Api api, String shop) {
        answered(api, shop, "What is the turnover of sales?", "SELECT sum(gross_takings) FROM sale", TOTAL);
        answered(api, shop, "How many clients are there?", "SELECT count(*) FROM customer");
        answered(api, shop, "How many units were sold?", UNCONVERTED, CONVERTED);
        answered(
                api,
                shop,
                "Count the sales by weekday",
                "SELECT weekdayof(sold_on), count(*) FROM sale GROUP BY 1",
                "SELECT extract(dow FROM sold_on), count(*) FROM sale GROUP BY 1");
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            JsonNode knowledge = api.get("/connections/" + shop + "/knowledge").json();
            assertThat(knowledge.path("successful_solutions")).hasSize(4);
            assertThat(knowledge.properties())
                    .filteredOn(list -> list.getValue().isEmpty())
                    .extracting(Map.Entry::getKey)
                    .containsExactly("glossary");
        });
    }

    /** These questions are written but not run, so that they teach no solution and each round tests the first lessons. */
    private static void assertEveryListIsUsed(Api api, String shop) {
        MODEL.script(COUNT);
        Api.Response repeat = api.ask(shop, "what is the turnover of sales");
        assertThat(repeat.text("/written_by")).as("successful_solutions").isEqualTo("memory");
        assertThat(MODEL.sqlPrompts()).isEmpty();

        assertThat(written(api, shop, "What is the turnover of sales in all?", TOTAL)
                        .getFirst())
                .as("failed_attempts")
                .containsPattern("do not write: .*gross_takings");
        assertThat(written(api, shop, "Which town has the best turnover?", TOTAL)
                        .getFirst())
                .as("column_mappings")
                .contains("\"turnover\" means sale.eur");
        assertThat(written(api, shop, "Gross takings of sales by town", TOTAL).getFirst())
                .as("name_corrections")
                .contains("Write the column sale.eur, not gross_takings");
        assertThat(written(api, shop, "Names of our clients in order", "SELECT name FROM customer")
                        .getFirst())
                .as("table_relationships")
                .contains("\"client\" is in the table customer");
        assertThat(written(api, shop, "Largest sale by weekday", TOTAL).getFirst())
                .as("dialect_learnings")
                .contains("Avoid weekdayof");
        assertThat(written(api, shop, "Which town sold most?", UNCONVERTED, CONVERTED)
                        .getLast())
                .as("fix_strategies")
                .containsPattern("worked \\d+ of \\d+ times.*units");
    }

    private static void answered(Api api, String shop, String question, String... replies) {
        MODEL.script(replies);
        api.ask(shop, question).requireSuccess();
    }

    private static List<String> written(Api api, String shop, String question, String... replies) {
        MODEL.script(replies);
        api.post("/database/query", Map.of("connection", shop, "question", question))
                .requireSuccess();
        return MODEL.sqlPrompts();
    }
}
