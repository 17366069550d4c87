package dev.plainquery.sqlgen.planner.english;

import dev.plainquery.catalog.words.Words;
import java.util.regex.Pattern;

/** Brings the forms of an English word together. A stem is only for comparing, and need not be a word. */
public final class Stems {
    private static final Pattern VERB_ENDING = Pattern.compile("(?<=[a-z]{3})(?<!e)ed$|(?<=[a-z]{3})ing$");
    private static final Pattern NOUN_ENDING = Pattern.compile("(?<=[a-z]{4})(ment|ion|al|er|or|anc|enc|ent|ur)$");
    private static final int SHORTEST_ADVERB = 8;

    private Stems() {}

    /** "Hire", "hires", "hired" and "hiring" agree. */
    public static String of(String word) {
        String stem = Words.singular(word);
        if (isVerbForm(stem)) {
            stem = VERB_ENDING.matcher(stem).replaceFirst("");
        } else if (stem.length() >= SHORTEST_ADVERB && stem.endsWith("tly")) {
            stem = stem.substring(0, stem.length() - 2);
        }
        int last = stem.length() - 1;
        if (last < 3) {
            return stem;
        }
        if (stem.charAt(last) == 'e' || stem.charAt(last) == stem.charAt(last - 1)) {
            return stem.substring(0, last);
        }
        return stem.charAt(last) == 'y' ? stem.substring(0, last) + "i" : stem;
    }

    /** The stem of the verb that a noun is made from: "enrolment" gives that of "enrolled". */
    public static String ofVerbIn(String noun) {
        return of(NOUN_ENDING.matcher(of(noun)).replaceFirst(""));
    }

    public static boolean isVerbForm(String word) {
        return (word.endsWith("ed") || word.endsWith("ing"))
                && VERB_ENDING.matcher(word).find();
    }
}
