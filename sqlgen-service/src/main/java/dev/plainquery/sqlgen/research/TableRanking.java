package dev.plainquery.sqlgen.research;

import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.joins.Neighbourhoods;
import dev.plainquery.sqlgen.search.Best;
import dev.plainquery.sqlgen.search.Clue;
import dev.plainquery.sqlgen.values.ValueMatch;
import dev.plainquery.sqlgen.words.Token;
import dev.plainquery.sqlgen.words.Tokens;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Ranks tables for a question. A table scores for each clue that points at it or, less, at a neighbour, so the group of
 * related tables that explains most of the question beats a stray table that shares one word with it.
 */
final class TableRanking {
    private static final double CONTEXT_WEIGHT = 0.5;
    private static final double VALUE_IMPORTANCE = 1;
    private static final int MOST_VALUE_PHRASES = 8;
    /** An empty table answers few questions. */
    private static final float EMPTY_TABLE = 0.7f;
    /** What being next to a table that the question needs adds, as a share of the best score. */
    private static final float NEARNESS = 0.25f;

    private static final int CANDIDATES = 60;
    private static final int MOST_POINTED_AT = 6;
    private static final float LEAST_STRENGTH = 0.35f;
    /** A table is needed for a clue only if those chosen so far match it this much less well. */
    private static final float CLEARLY_BETTER = 1.4f;

    private static final float LEAST_SHARE_TO_BE_NEEDED = 0.55f;
    private static final float LEAST_SHARE_TO_BE_LIKELY = 0.1f;

    private final List<Table> tables;
    private final Neighbourhoods neighbourhoods;
    private final float[] scores;
    private final Set<Integer> pointedAt = new LinkedHashSet<>();

    TableRanking(ViewIndexes indexes, String question, String context, List<ValueMatch> values, List<TableName> given) {
        tables = indexes.catalog().tables();
        neighbourhoods = indexes.neighbourhoods();
        scores = new float[tables.size()];
        List<Clue> clues = new ArrayList<>(indexes.search().byWords(question));
        clues.addAll(valueClues(values));
        clues.forEach(clue -> add(clue, 1));
        indexes.search().byWords(context).stream()
                .filter(clue -> !clues.contains(clue))
                .forEach(clue -> add(clue, CONTEXT_WEIGHT));
        if (indexes.isLarge()) {
            indexes.search().byMeaning(question).ifPresent(clue -> add(clue, 1));
        }
        given.forEach(table -> pointedAt.add(neighbourhoods.placeOf(table)));
        add(new Clue(marked(pointedAt), 1), 1);
        for (int table = 0; table < scores.length; table++) {
            if (Long.valueOf(0).equals(tables.get(table).rowEstimate())) {
                scores[table] *= EMPTY_TABLE;
            }
        }
        cover(clues);
    }

    /** The given tables, and the fewest others that account for the question's words and values. */
    List<TableName> pointedAt() {
        return pointedAt.stream().map(place -> tables.get(place).name()).toList();
    }

    List<Table> likeliest() {
        float best = (float)
                pointedAt.stream().mapToDouble(place -> scores[place]).max().orElse(0);
        float[] ranks = neighbourhoods.spread(marked(pointedAt));
        for (int table = 0; table < ranks.length; table++) {
            ranks[table] = scores[table] + NEARNESS * best * ranks[table];
        }
        return Best.of(ranks, CANDIDATES).stream()
                .filter(place -> ranks[place] >= LEAST_SHARE_TO_BE_LIKELY * best)
                .map(tables::get)
                .toList();
    }

    /** A table's own match counts for more than its neighbours', which only back it up. */
    private void add(Clue clue, double weight) {
        if (clue.weight() > 0) {
            float[] spread = neighbourhoods.spread(clue.strengths());
            for (int table = 0; table < scores.length; table++) {
                scores[table] += (float) (weight * clue.weight() * (spread[table] + clue.strength(table)));
            }
        }
    }

    private void cover(List<Clue> clues) {
        List<Integer> candidates = Best.of(scores, CANDIDATES);
        if (candidates.isEmpty()) {
            return;
        }
        int most = pointedAt.size() + MOST_POINTED_AT;
        float best = scores[candidates.getFirst()];
        pointedAt.add(candidates.getFirst());
        for (Clue clue : clues.stream()
                .sorted(Comparator.comparingDouble(Clue::weight).reversed())
                .toList()) {
            double covered =
                    pointedAt.stream().mapToDouble(clue::strength).max().orElse(0);
            candidates.stream()
                    .filter(table -> pointedAt.size() < most && scores[table] >= LEAST_SHARE_TO_BE_NEEDED * best)
                    .filter(table -> clue.strength(table) >= Math.max(LEAST_STRENGTH, CLEARLY_BETTER * covered))
                    .max(Comparator.comparingDouble(table -> clue.strength(table) * scores[table]))
                    .ifPresent(pointedAt::add);
        }
    }

    private List<Clue> valueClues(List<ValueMatch> values) {
        Map<String, float[]> byPhrase = new LinkedHashMap<>();
        for (ValueMatch match : values) {
            if (byPhrase.size() < MOST_VALUE_PHRASES || byPhrase.containsKey(match.phrase())) {
                float[] strengths = byPhrase.computeIfAbsent(match.phrase(), phrase -> new float[tables.size()]);
                int place = neighbourhoods.placeOf(match.table());
                strengths[place] = Math.max(strengths[place], (float) match.score());
            }
        }
        return byPhrase.entrySet().stream()
                .map(phrase -> new Clue(
                        phrase.getValue(),
                        Tokens.of(phrase.getKey()).stream().allMatch(Token::isCommon)
                                ? VALUE_IMPORTANCE / 3
                                : VALUE_IMPORTANCE))
                .toList();
    }

    private float[] marked(Set<Integer> places) {
        float[] marks = new float[tables.size()];
        places.forEach(place -> marks[place] = 1);
        return marks;
    }
}
