package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.catalog.VirtualSource.Elements;
import dev.plainquery.catalog.VirtualSource.Step;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.documents.Count;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Queries that count what a virtual table cannot read. */
final class PostgresFaults {
    private final VirtualSource source;
    private final PostgresVirtualRows rows;
    private final PostgresDocuments documents;
    private final Grammar grammar;
    private final int depth;

    PostgresFaults(Table virtual, Table base, Grammar grammar) {
        this.source = Objects.requireNonNull(virtual.source());
        this.rows = new PostgresVirtualRows(virtual, base, grammar);
        this.documents = new PostgresDocuments(base, grammar);
        this.grammar = grammar;
        this.depth = source.steps().size();
    }

    String count(List<Count> counts) {
        return counts.stream()
                        .map(count -> "count(*) FILTER (WHERE " + condition(count) + ") AS "
                                + grammar.identifier(count.name()))
                        .collect(Collectors.joining(", ", "SELECT ", ""))
                + rows.clauses(depth, Math.max(0, depth - 1), mayHoldAny(counts));
    }

    private String condition(Count count) {
        return switch (count.subject()) {
            case UNREADABLE ->
                rows.value(columnOf(count)) + " IS NULL AND "
                        + rows.reading(columnOf(count)).isPresent();
            case AMBIGUOUS_DATES -> rows.reading(columnOf(count)).isAmbiguousDate();
            case STRAY_ELEMENTS -> "jsonb_typeof(e" + depth + ".value) NOT IN ('object', 'null')";
        };
    }

    private static Column columnOf(Count count) {
        return Objects.requireNonNull(count.column());
    }

    /** A test of a whole array of items that is much quicker than unnesting it, and that most arrays fail. */
    private Optional<String> mayHoldAny(List<Count> counts) {
        List<Column> columns = counts.stream()
                .flatMap(count -> Stream.ofNullable(count.column()))
                .toList();
        if (depth == 0
                || source.steps().getLast().elements() != Elements.OBJECTS
                || !columns.stream().allMatch(column -> column.type().isNumber())) {
            return Optional.empty();
        }
        // In strict mode, a comparison with 0 is unknown unless the element is an object and the value a number or
        // null.
        String test = columns.stream()
                .flatMap(column -> source.origin(column.name()).place().paths().stream())
                .map(path -> path.stream().map(key -> "." + Json.write(key)).collect(Collectors.joining("", "@", "")))
                .map(value ->
                        "(%1$s == 0) is unknown && (@.type() != \"object\" || !exists(%1$s ? (@ like_regex %2$s || @ == \"\")))"
                                .formatted(value, Json.write(PostgresFieldReading.EASY_NUMBER)))
                .collect(Collectors.joining(" || "));
        String path = "strict $[*] ? (" + (test.isEmpty() ? "@.type() != \"object\"" : test) + ")";
        return Optional.of(rows.collection(depth - 1) + " @? " + grammar.textLiteral(path));
    }

    String countCollections(String name) {
        Step step = source.steps().getLast();
        String json = documents.json(step.place(), depth - 1);
        String unreadable =
                "CASE WHEN jsonb_typeof(%1$s) <> '%2$s' THEN %3$s IS NULL AND %1$s::text NOT IN ('null', '\"\"', '{}', '[]') END"
                        .formatted(
                                json,
                                step.elements() == Elements.ENTRIES ? "object" : "array",
                                rows.collection(depth - 1));
        return "SELECT count(*) AS " + grammar.identifier(name)
                + rows.clauses(depth - 1, depth - 1, Optional.of(unreadable));
    }
}
