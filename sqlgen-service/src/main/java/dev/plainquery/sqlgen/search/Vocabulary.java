package dev.plainquery.sqlgen.search;

import dev.plainquery.catalog.words.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The words of a schema's names, and which of them a question's word may stand for. */
final class Vocabulary {
    private static final int SHORTEST_PART = 4;
    private static final int MOST_RELATED = 40;
    /** As in tblcustomer or dimproduct. */
    private static final int LONGEST_PREFIX = 3;

    private static final float PREFIXED = 0.95f;
    private static final float COMPOUND = 0.8f;
    private static final float SHORTENED = 0.5f;
    private static final float MISSPELT = 0.6f;

    private final Set<String> words;
    private final String[] names;
    /** Which letters each name has. Comparing these rules out nearly every name without reading it. */
    private final int[] letters;

    Vocabulary(Set<String> words) {
        this.words = words;
        names = words.stream()
                .filter(word -> Character.isLetter(word.codePointAt(0)))
                .toArray(String[]::new);
        letters = Arrays.stream(names).mapToInt(Vocabulary::lettersOf).toArray();
    }

    /** The word itself with 1, and with less the names that run it together with others, shorten it or nearly spell it. */
    Map<String, Float> relatedTo(String word) {
        List<Map.Entry<String, Float>> related = new ArrayList<>(List.of(Map.entry(word, 1f)));
        // The stemmer turns a last y into i, which a name that goes on keeps: "countri" in countrylanguage.
        String part = word.length() > SHORTEST_PART && word.endsWith("i") ? word.substring(0, word.length() - 1) : word;
        int own = lettersOf(part);
        boolean mayBeMisspelt = word.length() > SHORTEST_PART && !words.contains(word);
        for (int index = 0; word.length() >= SHORTEST_PART && index < names.length; index++) {
            int lacking = Integer.bitCount(own & ~letters[index]);
            int extra = Integer.bitCount(letters[index] & ~own);
            float kinship = lacking == 0 || extra == 0 ? asPart(part, names[index]) : 0;
            if (kinship == 0 && mayBeMisspelt && lacking <= 1 && extra <= 1 && isOneEditFrom(word, names[index])) {
                kinship = MISSPELT;
            }
            if (kinship > 0) {
                related.add(Map.entry(names[index], kinship));
            }
        }
        return related.stream()
                .sorted(Map.Entry.<String, Float>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(MOST_RELATED)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Math::max, LinkedHashMap::new));
    }

    private static float asPart(String word, String name) {
        if (name.length() > word.length()) {
            boolean prefixed = word.length() > SHORTEST_PART
                    && name.length() - word.length() <= LONGEST_PREFIX
                    && name.endsWith(word);
            float weight =
                    prefixed ? PREFIXED : COMPOUND * (float) Math.pow((double) word.length() / name.length(), 0.25);
            return name.contains(word) ? weight : 0;
        }
        boolean begins = name.length() >= SHORTEST_PART - 1 && word.startsWith(name);
        boolean ends = name.length() > SHORTEST_PART && word.endsWith(name);
        return begins || ends ? SHORTENED * (float) Math.sqrt((double) name.length() / word.length()) : 0;
    }

    private static boolean isOneEditFrom(String word, String name) {
        return name.charAt(0) == word.charAt(0)
                && Math.abs(name.length() - word.length()) <= 1
                && Words.editDistance(word, name) == 1;
    }

    private static int lettersOf(String word) {
        return word.chars().map(letter -> 1 << (letter % Integer.SIZE)).reduce(0, (some, more) -> some | more);
    }
}
