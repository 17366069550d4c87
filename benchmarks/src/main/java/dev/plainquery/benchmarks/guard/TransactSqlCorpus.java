package dev.plainquery.benchmarks.guard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.benchmarks.Suite;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.jdbc.QueryGate;
import dev.plainquery.sql.guard.QueryGuard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Runs the Transact-SQL corpus through SQL Server's guard, with no mending, against catalogs that are read from the same
 * databases in PostgreSQL. Arguments: the corpora's folder, and optionally a file for the texts that would be run.
 */
public final class TransactSqlCorpus {
    private static final Dialect DIALECT = Dialects.of("mssql");

    private TransactSqlCorpus() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        Path corpora = Path.of(arguments[0]);
        Map<String, QueryGuard> guards = new HashMap<>();
        List<String> passed = new ArrayList<>();
        int total = 0;
        for (String line : Files.readAllLines(corpora.resolve("tsql/queries.jsonl"))) {
            JsonNode question = Json.read(line, JsonNode.class);
            String database = question.get("database").asText();
            if (!guards.containsKey(database)) {
                guards.put(database, guard(new Suite(corpora.resolve("defog")).script(database)));
            }
            for (JsonNode gold : question.get("gold")) {
                total++;
                try {
                    String sql = Objects.requireNonNull(guards.get(database))
                            .check(gold.asText(), false)
                            .executableSql(Json.MAPPER.createObjectNode());
                    new QueryGate(DIALECT.grammar()).require(sql);
                    passed.add(Json.write(sql));
                } catch (RejectedSqlException | SQLException refusal) {
                    System.out.println(question.get("id").asText() + ": " + refusal.getMessage());
                }
            }
        }
        System.out.printf(
                Locale.ROOT, "%d of %d queries pass (%.1f%%)%n", passed.size(), total, 100.0 * passed.size() / total);
        if (arguments.length > 1) {
            Files.write(Path.of(arguments[1]), passed);
        }
    }

    private static QueryGuard guard(String script) throws SQLException {
        try (LoadedDatabase database = new LoadedDatabase(script)) {
            Catalog catalog = database.catalog();
            return new QueryGuard(DIALECT, catalog, View.unrestricted(catalog, List.of()), ConnectionSettings.DEFAULTS);
        }
    }
}
