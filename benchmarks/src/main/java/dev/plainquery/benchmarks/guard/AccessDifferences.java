package dev.plainquery.benchmarks.guard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.guard.QueryGuard;
import dev.plainquery.testing.RandomQueries;
import dev.plainquery.testing.RandomQueries.Construct;
import dev.plainquery.testing.TenantScenario;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/**
 * Runs generated queries under a policy and on a copy that holds only the permitted rows, and prints each difference.
 * Arguments: how many queries (5,000), and the seed (1).
 */
public final class AccessDifferences {
    private AccessDifferences() {}

    public static void main(String[] arguments) throws SQLException {
        int queries = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 5000;
        long seed = arguments.length > 1 ? Long.parseLong(arguments[1]) : 1;
        RandomQueries generator = new RandomQueries(seed, "public", EnumSet.allOf(Construct.class));
        JsonNode attributes = Json.read(TenantScenario.ATTRIBUTES, JsonNode.class);
        int different = 0;
        int withRows = 0;
        try (LoadedDatabase whole = new LoadedDatabase(TenantScenario.script());
                LoadedDatabase copy = new LoadedDatabase(TenantScenario.script() + TenantScenario.PERMITTED_ONLY)) {
            QueryGuard guard = whole.guard(TenantScenario.POLICY);
            for (int count = 0; count < queries; count++) {
                String sql = generator.next();
                Optional<List<String>> expected = copy.rows(sql);
                withRows += expected.orElse(List.of()).isEmpty() ? 0 : 1;
                if (expected.isEmpty()
                        || !expected.equals(whole.rows(guard.check(sql, false).executableSql(attributes)))) {
                    different++;
                    System.out.println((expected.isEmpty() ? "Fails on the copy: " : "Differs: ") + sql);
                }
            }
        }
        System.out.printf("%,d generated queries, %,d with rows: %,d differ%n", queries, withRows, different);
    }
}
