package dev.plainquery.executor.profiling;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.executor.database.Database;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.executor.profiling.KeyCandidates.Target;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the keys that nobody declared: suggested by names, and kept only where the data bears them out. */
final class KeyInference {
    private static final int SAMPLED_ROWS = 1000;
    /** Where nothing enforces a key, a few rows have usually lost what they referred to. */
    private static final double LEAST_FOUND_SHARE = 0.9;

    private final Database database;
    private final Catalog catalog;
    private final KeyCandidates candidates;

    KeyInference(Database database, Catalog catalog) {
        this.database = database;
        this.catalog = catalog;
        this.candidates = new KeyCandidates(catalog);
    }

    /** The inferred keys of each table that has changed, or that may refer to one that has. */
    Map<TableName, List<Relationship>> around(Set<TableName> changed) {
        Map<TableName, List<Relationship>> inferred = new HashMap<>();
        for (Table table : catalog.tables()) {
            Map<Column, List<Target>> targets = new LinkedHashMap<>();
            table.columns().forEach(column -> targets.put(column, candidates.of(table, column)));
            if (changed.contains(table.name())
                    || targets.values().stream()
                            .flatMap(List::stream)
                            .anyMatch(target -> changed.contains(target.table().name()))) {
                inferred.put(
                        table.name(),
                        targets.entrySet().stream()
                                .flatMap(entry -> confirmed(table, entry.getKey(), entry.getValue()).stream())
                                .toList());
            }
        }
        return inferred;
    }

    /** Empty also when two tables fit equally well: a guessed join would give a plausible wrong answer. */
    private Optional<Relationship> confirmed(Table table, Column column, List<Target> targets) {
        Target found = null;
        for (Target target : targets) {
            if (found != null && target.rank() < found.rank()) {
                break;
            }
            if (holds(table, column, target)) {
                if (found != null) {
                    return Optional.empty();
                }
                found = target;
            }
        }
        return Optional.ofNullable(found)
                .map(target -> new Relationship(
                        table.name(),
                        List.of(column.name()),
                        target.table().name(),
                        List.of(target.key().name()),
                        false));
    }

    private boolean holds(Table table, Column column, Target target) {
        String sql = ProfileQueries.keyMatches(
                database.dialect().grammar(),
                column,
                database.sample(table, List.of(column), SAMPLED_ROWS, ColumnSample.LONGEST_VALUE),
                target);
        return database.attempt(sql, Limits.of(1, TableProfiler.STATEMENT_LIMIT))
                .map(rows -> rows.values().getFirst().stream()
                        .mapToLong(JsonNode::asLong)
                        .toArray())
                .filter(counts -> counts[0] > 0 && counts[1] == counts[0] && counts[2] >= counts[0] * LEAST_FOUND_SHARE)
                .isPresent();
    }
}
