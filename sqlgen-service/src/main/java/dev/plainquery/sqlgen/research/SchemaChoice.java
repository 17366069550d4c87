package dev.plainquery.sqlgen.research;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.model.Prompt;
import dev.plainquery.sqlgen.schema.TableText;
import dev.plainquery.sqlgen.search.SearchWords;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Fits the tables that research found into a budget. Tables come before detail, since a missing table cannot be guessed. */
final class SchemaChoice {
    private static final int MOST_COLUMNS = 50;
    private static final int FEWEST_COLUMNS = 8;
    /** The part of the usual size that likely tables may take, however large the needed ones are. */
    private static final double LIKELY_SHARE = 0.4;

    private final TableText text;
    private final Findings findings;
    private final Map<TableName, String> lines = new LinkedHashMap<>();
    private final Map<String, Boolean> mentioned = new HashMap<>();
    private int tokens;

    SchemaChoice(TableText text, Findings findings) {
        this.text = text;
        this.findings = findings;
    }

    SchemaOffer within(int usualTokens, int mostTokens) {
        int shareOfEach = mostTokens / Math.max(1, findings.needed().size());
        for (Table table : findings.needed()) {
            String line = brief(table, MOST_COLUMNS);
            if (tokensOf(line) > shareOfEach || !put(table, line, mostTokens)) {
                put(table, brief(table, FEWEST_COLUMNS), mostTokens);
            }
        }
        int likelyTokens = (int) (LIKELY_SHARE * usualTokens);
        for (Table table : findings.needed()) {
            if (!put(
                    table,
                    text.part(table, columns(table, MOST_COLUMNS), column -> true),
                    Math.max(usualTokens, mostTokens / 2) - likelyTokens)) {
                put(table, brief(table, MOST_COLUMNS), mostTokens);
            }
        }
        int limit = Math.min(mostTokens, Math.max(usualTokens, tokens + likelyTokens));
        for (Table table : findings.likely()) {
            if (tokens + FEWEST_COLUMNS < limit) {
                put(table, text.part(table, columns(table, MOST_COLUMNS), column -> false), limit);
            }
        }
        return SchemaOffer.of(lines);
    }

    /** Adds or replaces a table's line, unless that would pass the limit. */
    private boolean put(Table table, String line, int limit) {
        int after = tokens + tokensOf(line) - (lines.containsKey(table.name()) ? tokensOf(lines.get(table.name())) : 0);
        if (after <= limit) {
            lines.put(table.name(), line);
            tokens = after;
        }
        return after <= limit;
    }

    private String brief(Table table, int mostColumns) {
        return text.part(table, columns(table, mostColumns), column -> isMentioned(table, column));
    }

    /** Of a wide table: the columns that the question mentions, the keys, and then the first. */
    private List<Column> columns(Table table, int most) {
        if (table.columns().size() <= most) {
            return table.columns();
        }
        Set<String> keys = new HashSet<>(table.primaryKey());
        table.foreignKeys().forEach(key -> keys.addAll(key.fromColumns()));
        Map<String, Double> ranks = table.columns().stream()
                .collect(Collectors.toMap(
                        Column::name,
                        column -> keys.contains(column.name()) ? 0.9 : relevance(table, column),
                        Math::max));
        Set<Column> kept = table.columns().stream()
                .sorted(Comparator.comparingDouble(column -> -ranks.getOrDefault(column.name(), 0.0)))
                .limit(most)
                .collect(Collectors.toSet());
        return table.columns().stream().filter(kept::contains).toList();
    }

    private boolean isMentioned(Table table, Column column) {
        return mentioned.computeIfAbsent(table.name() + column.name(), key -> relevance(table, column) >= 0.5);
    }

    /** The share of a column's name that the question holds, and a little for its description; 1 for a value of it. */
    private double relevance(Table table, Column column) {
        if (findings.values().stream()
                .anyMatch(match ->
                        match.column().equals(column.name()) && match.table().equals(table.name()))) {
            return 1;
        }
        return shareAsked(SearchWords.of(column.name())) + shareAsked(SearchWords.of(column.description()));
    }

    private double shareAsked(List<String> words) {
        return (double) words.stream().filter(findings.words()::contains).count() / Math.max(1, words.size());
    }

    private static int tokensOf(@Nullable String line) {
        return Prompt.estimateTokens(line + "\n");
    }
}
