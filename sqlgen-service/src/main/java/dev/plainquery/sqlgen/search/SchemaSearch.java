package dev.plainquery.sqlgen.search;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.embeddings.Embeddings;
import dev.plainquery.sqlgen.embeddings.Meaning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Searches one view's tables and columns by their names and descriptions: BM25, fused with embeddings where asked. */
public final class SchemaSearch {
    private static final int MOST_WORDS = 40;
    private static final double ASKING_WORD_IMPORTANCE = 0.35;
    private static final double MEANING_IMPORTANCE = 0.5;
    private static final int FUSED_RANKS = 50;
    /** Reciprocal rank fusion's constant: the higher, the less the very first ranks count. */
    private static final int FUSION_DAMPING = 20;
    /** At some milliseconds each, more would keep a core busy for minutes. */
    private static final int MOST_EMBEDDED_COLUMNS = 10_000;

    private static final int LONGEST_EMBEDDED_TEXT = 240;

    private final List<Outline> outlines;
    private final Embeddings embeddings;
    private final List<Place> columns = new ArrayList<>();
    private final Vocabulary vocabulary;
    private final WordIndex tableWords;
    private final WordIndex columnWords;
    private final SchemaMeanings tableMeanings;
    private final SchemaMeanings columnMeanings;
    private final Cache<Word, Clue> clues =
            Caffeine.newBuilder().maximumSize(500).executor(Runnable::run).build();

    private record Word(String root, double importance) {}

    private record Place(Outline table, Outline.Field column) {}

    public record ColumnHit(TableName table, String column, double score) {}

    public SchemaSearch(Catalog catalog, Embeddings embeddings) {
        this.outlines = Outline.of(catalog);
        this.embeddings = embeddings;
        outlines.forEach(table -> table.columns().forEach(column -> columns.add(new Place(table, column))));
        Map<String, List<String>> split = new HashMap<>();
        Function<String, List<String>> words = name -> split.computeIfAbsent(name, SearchWords::of);
        Map<String, List<String>> described = new HashMap<>();
        Function<@Nullable String, List<String>> prose =
                text -> text == null ? List.of() : described.computeIfAbsent(text, SearchWords::of);
        tableWords = new WordIndex(
                Map.of(
                        "name",
                        1.25f,
                        "schema",
                        0.4f,
                        "description",
                        0.8f,
                        "columns",
                        0.7f,
                        "column descriptions",
                        0.45f),
                outlines.stream()
                        .map(table -> Map.of(
                                "name", words.apply(table.name().name()),
                                "schema",
                                        table.name().schema().equals(catalog.defaultSchema())
                                                ? List.<String>of()
                                                : words.apply(table.name().schema()),
                                "description", prose.apply(table.description()),
                                "columns",
                                        table.columns().stream()
                                                .flatMap(column -> words.apply(column.name()).stream())
                                                .distinct()
                                                .toList(),
                                "column descriptions",
                                        table.columns().stream()
                                                .flatMap(column -> prose.apply(column.description()).stream())
                                                .distinct()
                                                .toList())));
        columnWords = new WordIndex(
                Map.of("name", 1.2f, "description", 0.8f, "table", 0.5f),
                columns.stream()
                        .map(place -> Map.of(
                                "name", words.apply(place.column().name()),
                                "description", prose.apply(place.column().description()),
                                "table", words.apply(place.table().name().name()))));
        vocabulary =
                new Vocabulary(split.values().stream().flatMap(List::stream).collect(Collectors.toSet()));
        tableMeanings = new SchemaMeanings(
                embeddings, () -> outlines.stream().map(SchemaSearch::text).toList());
        columnMeanings = new SchemaMeanings(
                embeddings,
                () -> columns.size() > MOST_EMBEDDED_COLUMNS
                        ? List.of()
                        : columns.stream().map(SchemaSearch::text).toList());
    }

    /** Whether it can go on serving a catalog, whose names and descriptions are the same. */
    public boolean serves(Catalog catalog) {
        return outlines.equals(Outline.of(catalog));
    }

    /** A clue for each word that some table has. */
    public List<Clue> byWords(String text) {
        return wordsOf(text).stream()
                .map(word -> clues.get(
                        word,
                        key -> new Clue(tableWords.strengths(vocabulary.relatedTo(key.root())), key.importance())))
                .filter(clue -> clue.weight() > 0)
                .toList();
    }

    /** The tables that are about what the text is about; empty until the schema has been embedded. */
    public Optional<Clue> byMeaning(String text) {
        return meaningOf(text).map(meaning -> {
            float[] likeness = tableMeanings.likeness(meaning);
            float best = Float.MIN_NORMAL;
            for (float each : likeness) {
                best = Math.max(best, each);
            }
            for (int table = 0; table < likeness.length; table++) {
                likeness[table] *= likeness[table] / best / best;
            }
            return new Clue(likeness, MEANING_IMPORTANCE);
        });
    }

    /** The best columns, best first. */
    public List<ColumnHit> columns(String text, int most, boolean byMeaning) {
        float[] byWords = new float[columns.size()];
        for (Word word : wordsOf(text)) {
            Clue clue = new Clue(columnWords.strengths(vocabulary.relatedTo(word.root())), word.importance());
            for (int column = 0; column < byWords.length; column++) {
                byWords[column] += (float) (clue.weight() * clue.strength(column));
            }
        }
        float[] fused = new float[columns.size()];
        fuse(byWords, fused);
        if (byMeaning) {
            meaningOf(text).ifPresent(meaning -> fuse(columnLikeness(meaning, byWords), fused));
        }
        return Best.of(fused, most).stream()
                .map(place -> new ColumnHit(
                        columns.get(place).table().name(),
                        columns.get(place).column().name(),
                        fused[place]))
                .toList();
    }

    /** Where columns are too many to embed, one that matches in words takes its table's likeness. */
    private float[] columnLikeness(Meaning meaning, float[] byWords) {
        if (columns.size() <= MOST_EMBEDDED_COLUMNS && columnMeanings.isReady()) {
            return columnMeanings.likeness(meaning);
        }
        float[] tables = tableMeanings.likeness(meaning);
        float[] likeness = new float[columns.size()];
        int column = 0;
        for (int table = 0; table < tables.length; table++) {
            for (int end = column + outlines.get(table).columns().size(); column < end; column++) {
                likeness[column] = tables[table] * byWords[column];
            }
        }
        return likeness;
    }

    private Optional<Meaning> meaningOf(String text) {
        return tableMeanings.isReady() ? embeddings.now(text) : Optional.empty();
    }

    private static void fuse(float[] scores, float[] fused) {
        List<Integer> ranked = Best.of(scores, FUSED_RANKS);
        for (int rank = 0; rank < ranked.size(); rank++) {
            fused[ranked.get(rank)] += (float) FUSION_DAMPING / (FUSION_DAMPING + rank) / 2;
        }
    }

    private static List<Word> wordsOf(String text) {
        return SearchWords.tokens(text)
                .map(token -> new Word(
                        SearchWords.root(token), token.isCommon() || token.isNumber() ? ASKING_WORD_IMPORTANCE : 1))
                .distinct()
                .limit(MOST_WORDS)
                .toList();
    }

    private static String text(Outline table) {
        return text(
                table.name().name(),
                table.description(),
                table.columns().stream().map(column -> spoken(column.name())).collect(Collectors.joining(", ")));
    }

    private static String text(Place place) {
        return text(
                place.table().name().name() + " " + place.column().name(),
                place.column().description(),
                "");
    }

    private static String text(String name, @Nullable String description, String rest) {
        String text = spoken(name) + ": " + (description == null ? "" : description + " ") + rest;
        return text.substring(0, Math.min(text.length(), LONGEST_EMBEDDED_TEXT));
    }

    private static String spoken(String name) {
        return String.join(" ", Words.split(name));
    }
}
