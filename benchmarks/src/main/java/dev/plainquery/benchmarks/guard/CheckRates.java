package dev.plainquery.benchmarks.guard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.plainquery.benchmarks.Suite;
import dev.plainquery.benchmarks.Timings;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Warning;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.checks.Checks;
import dev.plainquery.sql.checks.Finding;
import dev.plainquery.sql.checks.Inspection;
import dev.plainquery.sql.checks.Probes;
import dev.plainquery.sql.guard.QueryGuard;
import dev.plainquery.sql.names.ResolvedQuery;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * Measures the checks on the corpora: alarms on the right queries, faults caught where they are planted, and time. The
 * catalog has the declared keys only, and no profile. Arguments: the corpora's folder, and optionally n, to plant faults
 * in every nth query (5 if not given).
 */
public final class CheckRates {
    private static final Set<Warning.Code> JOIN_FAULTS =
            EnumSet.of(Warning.Code.DOUBLE_COUNTING, Warning.Code.UNRELATED_JOIN);
    private static final JsonNode NO_ATTRIBUTES = Json.MAPPER.createObjectNode();

    private final Map<String, String> ids = new HashMap<>();
    private final Map<String, List<Boolean>> caught = new TreeMap<>();
    private final Timings firstTimes = new Timings();
    private final Timings laterTimes = new Timings();
    private final int every;
    private int alarms;

    private CheckRates(int every) {
        this.every = every;
    }

    public static void main(String[] arguments) throws SQLException {
        Path corpora = Path.of(arguments[0]);
        CheckRates benchmark = new CheckRates(arguments.length > 1 ? Integer.parseInt(arguments[1]) : 5);
        for (Suite suite : LoadedDatabase.suitesIn(corpora)) {
            for (JsonNode question : suite.questions()) {
                question.get("gold")
                        .forEach(gold -> benchmark.ids.putIfAbsent(
                                gold.asText(), question.get("id").asText()));
            }
        }
        LoadedDatabase.forEachIn(corpora, benchmark::measure);
        benchmark.print();
    }

    private void measure(LoadedDatabase database, Set<String> queries) throws SQLException {
        database.run("SET LOCAL statement_timeout = '1s'");
        QueryGuard guard = database.guard();
        View view = View.unrestricted(database.catalog(), List.of());
        Map<String, Optional<List<List<JsonNode>>>> kept = new HashMap<>();
        Probes probes = sql -> kept.computeIfAbsent(sql, unused -> probe(database, guard, sql));
        BiFunction<ResolvedQuery, Integer, List<Finding>> check = (query, rows) -> Checks.findings(
                new Inspection(query, view, LoadedDatabase.DIALECT, ZoneOffset.UTC, Set.of(), probes), rows);
        for (String sql : queries) {
            ResolvedQuery query = guard.check(sql, false).resolved();
            int rows = database.rows(sql).map(List::size).orElse(0);
            kept.clear();
            long start = System.nanoTime();
            List<Finding> findings = check.apply(query, rows);
            firstTimes.addSince(start);
            start = System.nanoTime();
            var unused = check.apply(query, rows);
            laterTimes.addSince(start);
            findings.stream()
                    .filter(finding -> JOIN_FAULTS.contains(finding.code()))
                    .findFirst()
                    .ifPresent(finding -> {
                        alarms++;
                        System.out.printf(
                                "alarm %s: %s %s%n    %s%n",
                                ids.get(sql), finding.fault(), finding.figures(), oneLine(sql));
                    });
            if (firstTimes.count() % every == 0) {
                for (Planter.Plant plant : Planter.in(query, database)) {
                    database.rows(plant.faulty())
                            .filter(faulty -> database.rows(plant.right())
                                    .filter(right -> !right.equals(faulty))
                                    .isPresent())
                            .ifPresent(faulty -> count(
                                    plant,
                                    check.apply(
                                            guard.check(plant.faulty(), false).resolved(), faulty.size())));
                }
            }
        }
    }

    private static Optional<List<List<JsonNode>>> probe(LoadedDatabase database, QueryGuard guard, String sql) {
        try {
            return database.rows(guard.check(sql, false).executableSql(NO_ATTRIBUTES))
                    .map(rows -> rows.stream()
                            .map(row -> Arrays.stream(row.split("\t", -1))
                                    .<JsonNode>map(TextNode::valueOf)
                                    .toList())
                            .toList());
        } catch (RejectedSqlException refused) {
            return Optional.empty();
        }
    }

    private void count(Planter.Plant plant, List<Finding> findings) {
        boolean found = findings.stream().anyMatch(finding -> finding.code() == plant.code());
        caught.computeIfAbsent(plant.code() + ", " + plant.how(), unused -> new ArrayList<>())
                .add(found);
        if (!found) {
            System.out.printf("missed %s: %s%n", plant.how(), oneLine(plant.faulty()));
        }
    }

    private void print() {
        System.out.printf(
                "%d of %d right queries got a double_counting or unrelated_join finding (%.1f%%), real faults included%n",
                alarms, firstTimes.count(), 100.0 * alarms / firstTimes.count());
        caught.forEach(CheckRates::printRate);
        printRate(
                "all planted faults",
                caught.values().stream().flatMap(List::stream).toList());
        System.out.printf(
                "median %.2f ms with every probe run, %.2f ms with probes cached%n",
                firstTimes.medianMillis(), laterTimes.medianMillis());
    }

    private static void printRate(String kind, List<Boolean> results) {
        int found = Collections.frequency(results, true);
        System.out.printf(
                "%5d of %5d caught (%5.1f%%): %s%n", found, results.size(), 100.0 * found / results.size(), kind);
    }

    private static String oneLine(String sql) {
        return sql.replaceAll("\\s+", " ");
    }
}
