package dev.plainquery.catalog.words;

import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The short forms that the names of tables and columns use, such as {@code acct} and {@code qty}. */
public final class Abbreviations {
    private static final Map<String, String> LONG_FORMS = DataFiles.pairs(Abbreviations.class, "abbreviations.txt");

    private Abbreviations() {}

    public static boolean has(String word) {
        return LONG_FORMS.containsKey(word);
    }

    /** @param words folded */
    public static List<String> spelledOut(List<String> words) {
        return words.stream()
                .flatMap(word ->
                        Arrays.stream(LONG_FORMS.getOrDefault(word, word).split(" ")))
                .toList();
    }
}
