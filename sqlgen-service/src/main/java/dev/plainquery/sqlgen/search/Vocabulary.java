package dev.plainquery.sqlgen.search;

import dev.plainquery.catalog.words.Words;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The words of a schema's names, and which of them a question's word may stand for. */
final class Vocabulary {
    private static final int SHORTEST_PART = 4;
    private static final int MOST_RELATED = 40;
    private static final float COMPOUND = 0.75f;
    private static final float SHORTENED = 0.5f;
    private static final float MISSPELT = 0.6f;

    private final Set<String> words;

    Vocabulary(Set<String> words) {
        this.words = words;
    }

    /** The word itself with 1, and with less the names that run it together with others, shorten it or nearly spell it. */
    Map<String, Float> relatedTo(String word) {
        Map<String, Float> related = new HashMap<>();
        if (word.length() >= SHORTEST_PART) {
            boolean known = words.contains(word);
            words.stream()
                    .filter(name -> kinship(word, name, known) > 0)
                    .sorted(Comparator.comparingInt((String name) -> Math.abs(name.length() - word.length()))
                            .thenComparing(Comparator.naturalOrder()))
                    .limit(MOST_RELATED)
                    .forEach(name -> related.put(name, kinship(word, name, known)));
        }
        related.put(word, 1f);
        return related;
    }

    private static float kinship(String word, String name, boolean known) {
        if (name.length() > word.length() && name.contains(word)) {
            return COMPOUND * (float) Math.sqrt(Math.sqrt((double) word.length() / name.length()));
        }
        if (name.length() >= SHORTEST_PART - 1
                && (word.startsWith(name) || (name.length() > SHORTEST_PART && word.endsWith(name)))) {
            return SHORTENED * (float) Math.sqrt((double) name.length() / word.length());
        }
        boolean comparable = !known
                && word.length() > SHORTEST_PART
                && name.charAt(0) == word.charAt(0)
                && Math.abs(name.length() - word.length()) <= 1;
        return comparable && Words.editDistance(word, name) == 1 ? MISSPELT : 0;
    }
}
