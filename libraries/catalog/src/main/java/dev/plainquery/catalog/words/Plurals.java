package dev.plainquery.catalog.words;

import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts English nouns in the plural, for names and sentences that Plainquery makes. */
public final class Plurals {
    private static final Map<String, String> IRREGULAR =
            DataFiles.pairs(Words.class, "irregular-plurals.txt").entrySet().stream()
                    .collect(Collectors.toUnmodifiableMap(
                            Map.Entry::getValue,
                            Map.Entry::getKey,
                            (one, other) -> one.length() > other.length() ? one : other));
    private static final Pattern ENDS_IN_HISS = Pattern.compile(".*(s|sh|ch|x|z)");
    private static final Pattern ENDS_IN_CONSONANT_AND_Y = Pattern.compile(".*[^aeiou]y");

    private Plurals() {}

    /** A lower-case noun, or a phrase that ends in one. It may be in the plural already. */
    public static String of(String phrase) {
        int start = phrase.lastIndexOf(' ') + 1;
        return phrase.substring(0, start) + ofWord(Words.singular(phrase.substring(start)));
    }

    private static String ofWord(String singular) {
        if (IRREGULAR.containsKey(singular)) {
            return IRREGULAR.get(singular);
        }
        if (ENDS_IN_CONSONANT_AND_Y.matcher(singular).matches()) {
            return singular.substring(0, singular.length() - 1) + "ies";
        }
        return singular + (ENDS_IN_HISS.matcher(singular).matches() ? "es" : "s");
    }
}
