package dev.plainquery.catalog.words;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Brings names, values and questions to a form in which they can be compared. */
public final class Words {
    private static final Pattern ACCENTS = Pattern.compile("\\p{InCombiningDiacriticalMarks}+");
    private static final Pattern BOUNDARY = Pattern.compile(
            "[^\\p{L}\\p{M}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})|(?<=\\p{L})(?=\\p{N})|(?<=\\p{N})(?=\\p{L})");
    private static final Map<String, String> IRREGULAR_PLURALS = DataFiles.pairs(Words.class, "irregular-plurals.txt");
    private static final Pattern PLURAL_IN_ES = Pattern.compile(".*(ss|sh|ch|x|zz)es");
    private static final Pattern SINGULAR_IN_S = Pattern.compile(".*(ss|us|is)");

    private Words() {}

    /** Lower case, without accents. */
    public static String fold(String text) {
        // Most of a million values are ASCII, which needs no normalising.
        if (isAscii(text)) {
            return text.toLowerCase(Locale.ROOT);
        }
        String decomposed = Normalizer.normalize(text, Normalizer.Form.NFKD);
        return ACCENTS.matcher(decomposed).replaceAll("").toLowerCase(Locale.ROOT);
    }

    private static boolean isAscii(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) > 0x7F) {
                return false;
            }
        }
        return true;
    }

    /** The folded words of a name or a sentence: {@code legalName}, {@code LEGAL_NAME} and "Legal name" agree. */
    public static List<String> split(String text) {
        return BOUNDARY.splitAsStream(text)
                .filter(word -> !word.isEmpty())
                .map(Words::fold)
                .toList();
    }

    /** {@link #split}, with each word in the singular. */
    public static List<String> stems(String text) {
        return split(text).stream().map(Words::singular).toList();
    }

    /** The singular of a folded English noun; any other word may come back changed, though always in the same way. */
    public static String singular(String word) {
        String irregular = IRREGULAR_PLURALS.get(word);
        if (irregular != null) {
            return irregular;
        }
        if (word.length() < 3
                || !word.endsWith("s")
                || SINGULAR_IN_S.matcher(word).matches()) {
            return word;
        }
        if (word.length() > 4 && word.endsWith("ies")) {
            return word.substring(0, word.length() - 3) + "y";
        }
        return word.substring(0, word.length() - (PLURAL_IN_ES.matcher(word).matches() ? 2 : 1));
    }

    /** How many letters must be added, removed, changed or swapped with a neighbour to turn one word into the other. */
    public static int editDistance(String first, String second) {
        int[] twoBack = new int[second.length() + 1];
        int[] previous = IntStream.rangeClosed(0, second.length()).toArray();
        for (int row = 1; row <= first.length(); row++) {
            int[] current = new int[second.length() + 1];
            current[0] = row;
            for (int column = 1; column <= second.length(); column++) {
                int change = first.charAt(row - 1) == second.charAt(column - 1) ? 0 : 1;
                current[column] =
                        Math.min(Math.min(previous[column], current[column - 1]) + 1, previous[column - 1] + change);
                if (row > 1
                        && column > 1
                        && first.charAt(row - 1) == second.charAt(column - 2)
                        && first.charAt(row - 2) == second.charAt(column - 1)) {
                    current[column] = Math.min(current[column], twoBack[column - 2] + 1);
                }
            }
            twoBack = previous;
            previous = current;
        }
        return previous[second.length()];
    }
}
