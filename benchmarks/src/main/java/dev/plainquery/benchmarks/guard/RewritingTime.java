package dev.plainquery.benchmarks.guard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.benchmarks.Timings;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.sql.guard.QueryGuard;
import dev.plainquery.testing.RandomQueries;
import dev.plainquery.testing.RandomQueries.Construct;
import dev.plainquery.testing.TenantScenario;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times the guard and the access rules, and restricted look-ups in a large table. Argument: its rows (2,000,000). */
public final class RewritingTime {
    private RewritingTime() {}

    public static void main(String[] arguments) throws SQLException {
        try (LoadedDatabase small = new LoadedDatabase(TenantScenario.script())) {
            QueryGuard guard = small.guard(TenantScenario.POLICY);
            JsonNode attributes = Json.read(TenantScenario.ATTRIBUTES, JsonNode.class);
            RandomQueries generator = new RandomQueries(1, "public", EnumSet.allOf(Construct.class));
            List<String> queries = Stream.generate(generator::next).limit(3000).toList();
            List<GuardedQuery> checked =
                    queries.stream().map(sql -> guard.check(sql, true)).toList();
            time(
                    "Parse, resolve and check a generated query",
                    queries.size(),
                    index -> guard.check(queries.get(index), true));
            time(
                    "Apply the access rules to it",
                    queries.size(),
                    index -> checked.get(index).executableSql(attributes));
        }
        int rows = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 2_000_000;
        try (LoadedDatabase large = new LoadedDatabase("""
                CREATE UNLOGGED TABLE event AS
                SELECT n AS id, n %% 10 AS tenant, now() - n * interval '1 second' AS at FROM generate_series(1, %d) n;
                ALTER TABLE event ADD PRIMARY KEY (id);
                CREATE INDEX ON event (at);
                """.formatted(rows))) {
            timeLookups(large, rows);
        }
    }

    private static void timeLookups(LoadedDatabase large, int rows) {
        JsonNode attributes = Json.MAPPER.valueToTree(Map.of(
                "tenants",
                List.of(1, 2),
                "ids",
                IntStream.range(0, 10_000)
                        .map(id -> id * (rows / 10_000))
                        .boxed()
                        .toList()));
        QueryGuard byIds = guard(large, "id IN (:ids)");
        time(
                "Rewrite with a filter of 10,000 ids",
                50,
                index -> byIds.check("SELECT count(*) FROM event", false).executableSql(attributes));
        time(
                "Rewrite and run with that filter",
                20,
                index -> run(large, byIds, "SELECT count(*) FROM event", attributes));
        QueryGuard byTenant = guard(large, "tenant IN (:tenants)");
        time(
                "Rewrite and run: equality on a key",
                200,
                index -> run(large, byTenant, "SELECT * FROM event WHERE id = " + (index * 10 + 1), attributes));
        time(
                "Rewrite and run: a range of keys",
                200,
                index -> run(large, byTenant, "SELECT * FROM event WHERE id BETWEEN 5000 AND 5500", attributes));
        time(
                "Rewrite and run: the last ten minutes",
                200,
                index -> run(
                        large, byTenant, "SELECT * FROM event WHERE at > now() - interval '10 minutes'", attributes));
    }

    private static QueryGuard guard(LoadedDatabase database, String filter) {
        return database.guard(
                new Policy(Map.of("event", new TableRule(filter, List.of(), List.of(), List.of())), false));
    }

    private static void run(LoadedDatabase database, QueryGuard guard, String sql, JsonNode attributes) {
        if (database.rows(guard.check(sql, false).executableSql(attributes))
                .orElseThrow()
                .isEmpty()) {
            throw new IllegalStateException("No rows: " + sql);
        }
    }

    /** After one round to warm up. */
    private static void time(String what, int times, IntConsumer work) {
        IntStream.range(0, times).forEach(work);
        Timings timings = Timings.of(times, work);
        System.out.printf(
                "%-45s median %6.2f ms, p95 %6.2f ms%n", what, timings.medianMillis(), timings.percentileMillis(95));
    }
}
