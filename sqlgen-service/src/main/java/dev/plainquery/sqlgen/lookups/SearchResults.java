package dev.plainquery.sqlgen.lookups;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.sqlgen.research.Findings;
import dev.plainquery.sqlgen.research.Focus;
import dev.plainquery.sqlgen.research.Library;
import dev.plainquery.sqlgen.search.SchemaSearch.ColumnHit;
import dev.plainquery.sqlgen.values.ValueMatch.Closeness;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns and stored values that match some words. */
public record SearchResults(List<ColumnFound> columns, List<ValueFound> values) {
    private static final int MOST_COLUMNS = 10;
    private static final int FEWEST_MATCHES = 3;
    private static final int LIKELY_TABLES = 3;
    private static final int COLUMNS_PER_TABLE = 50;
    private static final int MOST_VALUES = 20;

    /**
     * @param score 0 for a column that is listed only because its table is likely
     * @param statistics null until profiled, and where the caller may not read every value
     */
    public record ColumnFound(
            String table,
            String column,
            String type,
            SemanticType semanticType,
            @Nullable String description,
            @Nullable ColumnProfile statistics,
            double score) {}

    public record ValueFound(
            String table, String column, String value, String phrase, Closeness closeness, double score) {}

    static SearchResults of(Library library, String words) {
        Catalog catalog = library.indexes().catalog();
        Findings findings = library.research(Focus.on(words));
        String withTerms = findings.terms().stream()
                .map(term -> " " + term.meaning() + " " + Objects.toString(term.sql(), ""))
                .collect(Collectors.joining("", words, ""));
        Map<List<String>, ColumnFound> columns = new LinkedHashMap<>();
        Consumer<ColumnFound> add = found -> columns.putIfAbsent(List.of(found.table(), found.column()), found);
        for (ColumnHit hit : library.indexes().columnsLike(withTerms, MOST_COLUMNS)) {
            catalog.table(hit.table())
                    .flatMap(table -> table.column(hit.column()))
                    .ifPresent(column -> add.accept(found(catalog.label(hit.table()), column, hit.score())));
        }
        if (columns.size() < FEWEST_MATCHES) {
            findings.needed().stream()
                    .limit(LIKELY_TABLES)
                    .forEach(table -> table.columns().stream()
                            .limit(COLUMNS_PER_TABLE)
                            .forEach(column -> add.accept(found(catalog.label(table.name()), column, 0))));
        }
        return new SearchResults(
                List.copyOf(columns.values()),
                library.values().findIn(words).stream()
                        .limit(MOST_VALUES)
                        .map(match -> new ValueFound(
                                catalog.label(match.table()),
                                match.column(),
                                match.value(),
                                match.phrase(),
                                match.closeness(),
                                rounded(match.score())))
                        .toList());
    }

    private static ColumnFound found(String table, Column column, double score) {
        return new ColumnFound(
                table,
                column.name(),
                column.databaseType(),
                column.semanticType(),
                column.description(),
                column.profile(),
                rounded(score));
    }

    private static double rounded(double score) {
        return Math.round(score * 1000) / 1000.0;
    }
}
