package dev.plainquery.benchmarks;

import static org.awaitility.Awaitility.await;

import dev.plainquery.testing.Api;
import dev.plainquery.testing.RunningProduct;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How long a large database takes from the request to connect until a first question is answered, and until it is
 * profiled. The arguments are numbers of tables, 1,000 by default. Each table has 8 columns, two keys and 20 rows.
 */
public final class CatalogReadiness {
    private static final int TABLES_PER_TRANSACTION = 200;
    private static final String TABLE = """
            CREATE TABLE ledger_%1$s (id int PRIMARY KEY, earlier_id int REFERENCES ledger_%2$s, name varchar(40), status varchar(10),
              amount numeric(9, 2), quantity int, booked_on date, settled boolean);
            INSERT INTO ledger_%1$s SELECT n, n, 'entry %1$s ' || n, 'state ' || n %% 3, n * 1.5, n, date '2026-01-01' + n, n > 5
              FROM generate_series(1, 20) n;
            """;

    private CatalogReadiness() {}

    public static void main(String[] arguments) {
        try (RunningProduct product = RunningProduct.launched(Map.of("PLAINQUERY_JAVA_OPTIONS", "-Xmx1g"))) {
            for (String tables : arguments.length == 0 ? List.of("1000") : List.of(arguments)) {
                measure(product.api(), Integer.parseInt(tables));
            }
        }
    }

    private static void measure(Api api, int tables) {
        TestDatabase database = TestServers.newDatabase("CREATE TABLE parcel AS SELECT generate_series(1, 42) AS id");
        for (int first = 1; first < tables; first += TABLES_PER_TRANSACTION) {
            database.run(IntStream.range(first, Math.min(tables, first + TABLES_PER_TRANSACTION))
                    .mapToObj(number -> TABLE.formatted(number, Math.max(1, number - 1)))
                    .collect(Collectors.joining()));
        }

        long start = System.nanoTime();
        api.post("/database/connect", database.connectRequest()).requireSuccess();
        double connected = Timings.secondsSince(start);
        Api.Response answer =
                api.ask(database.name(), "How many parcels are there?").requireSuccess();
        double answered = Timings.secondsSince(start);
        if (answer.json().at("/data/0").elements().next().asInt() != 42) {
            throw new IllegalStateException("A wrong answer: " + answer.body());
        }
        await().forever()
                .pollInterval(Duration.ofMillis(500))
                .until(() -> api.get("/connections/" + database.name())
                        .json()
                        .path("profiled")
                        .asBoolean());
        System.out.printf(
                "%,d tables: connected in %.1f s, first answer at %.1f s, profiled at %.1f s%n",
                tables, connected, answered, Timings.secondsSince(start));
        api.delete("/connections/" + database.name());
    }
}
