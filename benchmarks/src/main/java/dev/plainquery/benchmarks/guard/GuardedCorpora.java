package dev.plainquery.benchmarks.guard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.sql.guard.QueryGuard;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sql.render.SqlRenderer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Runs the corpora's right queries through the guard: once with no policy, and once with every table filtered, against
 * the same tables with the other rows deleted. Argument: the corpora's folder.
 */
public final class GuardedCorpora {
    private static final JsonNode ATTRIBUTES = Json.MAPPER.createObjectNode().put("bound", "c");

    private final Map<String, Integer> counts = new TreeMap<>();

    private GuardedCorpora() {}

    public static void main(String[] arguments) throws SQLException {
        GuardedCorpora benchmark = new GuardedCorpora();
        LoadedDatabase.forEachIn(Path.of(arguments[0]), benchmark::compare);
        benchmark.counts.forEach((outcome, count) -> System.out.printf("%6d %s%n", count, outcome));
    }

    private void compare(LoadedDatabase database, Set<String> queries) throws SQLException {
        Map<String, TableRule> rules = new HashMap<>();
        database.catalog()
                .tables()
                .forEach(table -> rules.put(
                        database.catalog().label(table.name()),
                        new TableRule(filter(table, ":bound"), List.of(), List.of(), List.of())));
        QueryGuard open = database.guard();
        QueryGuard restricted = database.guard(new Policy(rules, false));
        Map<String, Optional<List<String>>> underPolicy = new LinkedHashMap<>();
        for (String sql : queries) {
            try {
                GuardedQuery query = open.check(sql, true);
                Optional<List<String>> expected = database.rows(sql);
                boolean same = query.fixes().isEmpty()
                        && expected.isPresent()
                        && expected.equals(database.rows(query.sql()))
                        && expected.equals(database.rows(query.executableSql(ATTRIBUTES)));
                count(same, "with no policy", sql);
                for (String form : List.of(sql, withoutLimit(sql))) {
                    underPolicy.put(
                            form, database.rows(restricted.check(form, false).executableSql(ATTRIBUTES)));
                }
            } catch (RejectedSqlException refusal) {
                count(false, "refused", refusal.getMessage() + " " + sql);
            }
        }
        database.run("SET LOCAL session_replication_role = replica");
        for (Table table : database.catalog().tables()) {
            String name = LoadedDatabase.DIALECT.grammar().spell(table.name());
            database.run("DELETE FROM " + name + " WHERE NOT " + filter(table, "'c'"));
        }
        Predicate<String> agrees =
                sql -> underPolicy.containsKey(sql) && database.rows(sql).equals(underPolicy.get(sql));
        for (String sql : queries) {
            if (agrees.test(sql)) {
                count(true, "under a policy", sql);
            } else {
                count(agrees.test(withoutLimit(sql)), "under a policy, once the LIMIT is taken off", sql);
            }
        }
    }

    /** Where a limit cuts through a tie, two plans may rightly keep different rows. */
    private static String withoutLimit(String sql) {
        Grammar grammar = LoadedDatabase.DIALECT.grammar();
        return new SqlRenderer(grammar).render(new SqlParser(grammar).query(sql).withLimit(null));
    }

    /** Keeps about three rows in four. */
    private static String filter(Table table, String bound) {
        return "md5(concat("
                + LoadedDatabase.DIALECT
                        .grammar()
                        .identifier(table.columns().getFirst().name()) + ")) < " + bound;
    }

    private void count(boolean same, String how, String sql) {
        counts.merge(how + (same ? ": same rows" : ": different"), 1, Integer::sum);
        if (!same) {
            System.out.println(how + ": " + sql);
        }
    }
}
