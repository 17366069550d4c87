package dev.plainquery.benchmarks.guard;

import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.sql.guard.QueryGuard;
import dev.plainquery.sql.mending.StoredSpellings;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Damages the corpora's right queries, and counts how many code alone mends, and how many it turns into other rows.
 * Arguments: the corpora's folder, and the seed (1).
 */
public final class MendingRate {
    private enum Outcome {
        MENDED,
        LEFT_TO_THE_MODEL,
        OTHER_ROWS
    }

    private record Trial(Damage damage, Outcome outcome) {}

    private final List<Trial> trials = new ArrayList<>();
    private final Random random;

    private MendingRate(long seed) {
        this.random = new Random(seed);
    }

    public static void main(String[] arguments) throws SQLException {
        MendingRate benchmark = new MendingRate(arguments.length > 1 ? Long.parseLong(arguments[1]) : 1);
        LoadedDatabase.forEachIn(Path.of(arguments[0]), benchmark::damageAll);
        for (Damage damage : Damage.values()) {
            print(
                    damage.name(),
                    benchmark.trials.stream()
                            .filter(trial -> trial.damage() == damage)
                            .toList());
        }
        print("ALL", benchmark.trials);
    }

    private void damageAll(LoadedDatabase database, Set<String> queries) {
        QueryGuard guard = database.guard();
        Map<String, Optional<List<String>>> results = new HashMap<>();
        Function<String, Optional<List<String>>> rows = sql -> results.computeIfAbsent(sql, database::rows);
        StoredSpellings spellings = (table, column, text) -> rows.apply("SELECT DISTINCT \"%s\" FROM \"%s\".\"%s\""
                        .formatted(column.name(), table.schema(), table.name()))
                .orElseThrow();
        for (String sql : queries) {
            GuardedQuery right = guard.mend(sql, spellings);
            if (!right.fixes().isEmpty()) {
                System.out.println("Left out, since the corpus's own query needs " + right.fixes());
                continue;
            }
            for (Damage damage : Damage.values()) {
                damage.apply(right, random)
                        .filter(damaged -> damage == Damage.LITERAL_CASE
                                ? !rows.apply(damaged).equals(rows.apply(right.sql()))
                                : isRefused(guard, damaged))
                        .ifPresent(
                                damaged -> trials.add(new Trial(damage, mend(damaged, guard, spellings, rows, right))));
            }
        }
    }

    /** Damage that happens to give another valid query is not an error that anything could see. */
    private static boolean isRefused(QueryGuard guard, String sql) {
        try {
            guard.check(sql, false);
            return false;
        } catch (RejectedSqlException refusal) {
            return true;
        }
    }

    private static Outcome mend(
            String damaged,
            QueryGuard guard,
            StoredSpellings spellings,
            Function<String, Optional<List<String>>> rows,
            GuardedQuery right) {
        GuardedQuery mended;
        try {
            mended = guard.mend(damaged, spellings);
        } catch (RejectedSqlException refusal) {
            return Outcome.LEFT_TO_THE_MODEL;
        }
        if (mended.fixes().isEmpty() || rows.apply(mended.sql()).isEmpty()) {
            return Outcome.LEFT_TO_THE_MODEL;
        }
        if (rows.apply(mended.sql()).equals(rows.apply(right.sql()))) {
            return Outcome.MENDED;
        }
        System.out.println(
                "Other rows after " + mended.fixes() + " for: " + right.sql().replaceAll("\\s+", " "));
        return Outcome.OTHER_ROWS;
    }

    private static void print(String what, List<Trial> trials) {
        Map<Outcome, Long> counts =
                trials.stream().collect(Collectors.groupingBy(Trial::outcome, Collectors.counting()));
        System.out.printf(
                "%-24s %6d damaged, %5.1f%% mended, %d into other rows%n",
                what,
                trials.size(),
                100.0 * counts.getOrDefault(Outcome.MENDED, 0L) / trials.size(),
                counts.getOrDefault(Outcome.OTHER_ROWS, 0L));
    }
}
