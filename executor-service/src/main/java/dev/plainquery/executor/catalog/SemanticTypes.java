package dev.plainquery.executor.catalog;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Judges what a column is for: at once from its name, type and keys, and better once it has been sampled. */
public final class SemanticTypes {
    private static final Set<String> IDENTIFIERS = words("identifier-words.txt");
    private static final Set<String> UNSUMMABLE = words("unsummable-words.txt");
    private static final Set<String> CATEGORIES = words("category-words.txt");
    private static final Set<String> ENTITIES = words("entity-words.txt");
    private static final Set<String> PROSE = words("prose-words.txt");
    private static final Set<String> FLAG_OPENINGS = words("flag-words.txt");
    private static final Set<String> ENDING_IN_ID = words("words-ending-in-id.txt");

    private static final int PROSE_LENGTH = 60;
    private static final int MOST_CATEGORIES = 100;
    private static final double CATEGORY_SHARE = 0.5;

    /** What a sample showed of a text column. */
    public record TextEvidence(int values, int distinct, double meanLength) {}

    private SemanticTypes() {}

    private static Set<String> words(String file) {
        return DataFiles.words(SemanticTypes.class, file);
    }

    public static SemanticType of(Table table, Column column) {
        if (Sensitivity.byName(column.name(), column.type())) {
            return SemanticType.SENSITIVE;
        }
        List<String> words = Words.stems(column.name()).stream()
                .filter(word -> !Character.isDigit(word.charAt(0)))
                .toList();
        List<String> named = words.isEmpty() ? List.of("") : words;
        boolean key = table.primaryKey().equals(List.of(column.name()))
                || table.foreignKeys().stream()
                        .anyMatch(foreign -> foreign.fromColumns().equals(List.of(column.name())));
        return switch (column.type()) {
            case BOOLEAN -> SemanticType.FLAG;
            case DATE, TIMESTAMP, TIMESTAMP_WITH_ZONE -> SemanticType.DATE;
            case ENUM -> SemanticType.CATEGORY;
            case UUID -> SemanticType.IDENTIFIER;
            case INTEGER, DECIMAL, FLOAT -> ofNumber(named, key, column.type());
            case TEXT -> ofText(named, key);
            case TIME, INTERVAL, JSON, ARRAY, BINARY, OTHER -> SemanticType.OTHER;
        };
    }

    private static SemanticType ofNumber(List<String> words, boolean key, ValueType type) {
        String last = words.getLast();
        boolean whole = type == ValueType.INTEGER;
        if (UNSUMMABLE.contains(last)) {
            return SemanticType.NUMBER;
        }
        if (key || (type != ValueType.FLOAT && namesIdentifier(last))) {
            return SemanticType.IDENTIFIER;
        }
        if (whole && ((words.size() > 1 && FLAG_OPENINGS.contains(words.getFirst())) || last.equals("flag"))) {
            return SemanticType.FLAG;
        }
        if (whole && CATEGORIES.contains(last)) {
            return SemanticType.CATEGORY;
        }
        // "year_founded" and "avg_price" are what their first word says, but "years_worked" counts years.
        return UNSUMMABLE.contains(words.getFirst()) || words.contains("per")
                ? SemanticType.NUMBER
                : SemanticType.AMOUNT;
    }

    private static SemanticType ofText(List<String> words, boolean key) {
        String last = words.getLast();
        if (ENTITIES.contains(last) || last.endsWith("name")) {
            return SemanticType.ENTITY;
        }
        if (CATEGORIES.contains(last)) {
            return SemanticType.CATEGORY;
        }
        if (key || namesIdentifier(last)) {
            return SemanticType.IDENTIFIER;
        }
        return PROSE.contains(last) ? SemanticType.TEXT : SemanticType.ENTITY;
    }

    /** Names that were folded to lower case have lost their word boundaries, as in {@code customerid}. */
    private static boolean namesIdentifier(String word) {
        return IDENTIFIERS.contains(word) || (word.endsWith("id") && !ENDING_IN_ID.contains(word));
    }

    public static SemanticType ofSampledText(Table table, Column column, TextEvidence evidence) {
        SemanticType byName = of(table, column);
        if (evidence.values() == 0 || byName == SemanticType.IDENTIFIER || byName == SemanticType.CATEGORY) {
            return byName;
        }
        if (evidence.meanLength() > PROSE_LENGTH) {
            return SemanticType.TEXT;
        }
        List<String> words = Words.stems(column.name());
        boolean calledName = !words.isEmpty()
                && (ENTITIES.contains(words.getLast()) || words.getLast().endsWith("name"));
        boolean repeats =
                evidence.distinct() <= MOST_CATEGORIES && evidence.distinct() <= evidence.values() * CATEGORY_SHARE;
        return repeats && !calledName ? SemanticType.CATEGORY : byName;
    }
}
