package dev.plainquery.executor.values;

import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.engine.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for values in one text column, among the rows that a caller may see, within a short time. */
final class ColumnProbe {
    private static final Duration LONGEST_STATEMENT = Duration.ofSeconds(1);
    private static final int MOST_VALUES = 50;

    private final GuardedDatabase database;
    private final Instant deadline;
    private final Grammar grammar;
    private final String table;
    private final String column;

    ColumnProbe(GuardedDatabase database, TableName table, String column, Instant deadline) {
        this.database = database;
        this.deadline = deadline;
        this.grammar = database.dialect().grammar();
        this.table = database.spell(table);
        this.column = grammar.identifier(column);
    }

    /** Those of the texts that are stored. Each search stops at its first row. Empty when that could not be told. */
    Optional<List<String>> confirm(List<String> texts) {
        String tests = IntStream.range(0, texts.size())
                .mapToObj(index -> "CASE WHEN EXISTS (SELECT 1 FROM " + table + " WHERE " + column + " = "
                        + grammar.textLiteral(texts.get(index)) + ") THEN 1 ELSE 0 END AS found_" + index)
                .collect(Collectors.joining(", "));
        return read("SELECT " + tests)
                .map(rows -> IntStream.range(0, texts.size())
                        .filter(index -> rows.values().getFirst().get(index).asInt() == 1)
                        .mapToObj(texts::get)
                        .toList());
    }

    /** The values that hold any of the texts, in any case. */
    Optional<List<String>> containing(List<String> texts) {
        return matching(texts.stream()
                .map(text -> database.dialect().phrasing().fits(column, ValueType.TEXT, true, text, true)));
    }

    /** The values that equal the text but for case, or are among the other spellings. */
    Optional<List<String>> spelt(String text, List<String> otherSpellings) {
        return matching(Stream.concat(
                Stream.of("LOWER(" + column + ") = LOWER(" + grammar.textLiteral(text) + ")"),
                otherSpellings.stream().map(spelling -> column + " = " + grammar.textLiteral(spelling))));
    }

    private Optional<List<String>> matching(Stream<String> conditions) {
        return read("SELECT DISTINCT " + column + " FROM " + table + " WHERE "
                        + conditions.collect(Collectors.joining(" OR ")))
                .map(rows -> rows.values().stream()
                        .map(row -> row.getFirst().asText())
                        .toList());
    }

    private Optional<Rows> read(String sql) {
        Duration left = Collections.min(List.of(Duration.between(Instant.now(), deadline), LONGEST_STATEMENT));
        try {
            return left.isPositive() ? Optional.of(database.read(sql, Limits.of(MOST_VALUES, left))) : Optional.empty();
        } catch (FailureException refused) {
            return Optional.empty();
        }
    }
}
