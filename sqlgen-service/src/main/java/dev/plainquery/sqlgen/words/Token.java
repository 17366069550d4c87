package dev.plainquery.sqlgen.words;

import dev.plainquery.catalog.words.DataFiles;
import java.util.Set;

/**
 * One word of a question or a value. In a script without spaces, each character counts as a word.
 *
 * @param folded in lower case and without accents
 * @param stem folded, and in the singular
 * @param marked whether the writer set it apart as a name: in quotes, or with a capital inside a sentence
 */
public record Token(String folded, String stem, int start, int end, boolean marked) {
    private static final Set<String> FUNCTION_WORDS = DataFiles.words(Token.class, "function-words.txt");
    private static final Set<String> ASKING_WORDS = DataFiles.words(Token.class, "asking-words.txt");

    public static boolean isFunctionWord(String folded) {
        return FUNCTION_WORDS.contains(folded);
    }

    public static boolean isAskingWord(String stem) {
        return ASKING_WORDS.contains(stem);
    }

    /** Whether it is a word that any question might hold, whatever it is about. */
    public boolean isCommon() {
        return isFunctionWord(folded) || isAskingWord(stem);
    }

    public boolean isNumber() {
        return folded.chars().allMatch(Character::isDigit);
    }

    public boolean isUnspaced() {
        return Tokens.isUnspaced(folded.codePointAt(0));
    }
}
