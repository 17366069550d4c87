package dev.plainquery.sqlgen.words;

import dev.plainquery.catalog.words.Words;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Splits a text into words, keeping where each stood. */
public final class Tokens {
    private static final Set<UnicodeScript> UNSPACED = EnumSet.of(
            UnicodeScript.HAN,
            UnicodeScript.HIRAGANA,
            UnicodeScript.KATAKANA,
            UnicodeScript.HANGUL,
            UnicodeScript.THAI,
            UnicodeScript.LAO,
            UnicodeScript.KHMER,
            UnicodeScript.MYANMAR);
    private static final int FIRST_UNSPACED = 0x0E00;
    private static final String OPENING_QUOTES = "\"'“‘«「";
    private static final String CLOSING_QUOTES = "\"'”’»」";

    private Tokens() {}

    public static List<Token> of(String text) {
        List<Token> tokens = new ArrayList<>();
        boolean sentenceStarts = true;
        boolean quoted = false;
        int position = 0;
        while (position < text.length()) {
            int character = text.codePointAt(position);
            int end = position + Character.charCount(character);
            if (Character.isLetterOrDigit(character)) {
                end = endOfWord(text, end, isUnspaced(character));
                String folded = Words.fold(text.substring(position, end));
                boolean marked = quoted || (!sentenceStarts && Character.isUpperCase(character));
                if (!folded.isEmpty()) {
                    tokens.add(new Token(folded, Words.singular(folded), position, end, marked));
                }
                sentenceStarts = false;
            } else {
                // An apostrophe follows a letter; an opening quote does not.
                boolean afterWord = !tokens.isEmpty()
                        && tokens.getLast().end() == position
                        && !tokens.getLast().isUnspaced();
                quoted = quoted
                        ? CLOSING_QUOTES.indexOf(character) < 0
                        : !afterWord && OPENING_QUOTES.indexOf(character) >= 0;
                sentenceStarts |= ".?!\n".indexOf(character) >= 0;
            }
            position = end;
        }
        return tokens;
    }

    static boolean isUnspaced(int character) {
        return character >= FIRST_UNSPACED && UNSPACED.contains(UnicodeScript.of(character));
    }

    private static int endOfWord(String text, int from, boolean unspaced) {
        int end = from;
        while (end < text.length()) {
            int character = text.codePointAt(end);
            int type = Character.getType(character);
            boolean mark = type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
            if (!mark && (unspaced || !Character.isLetterOrDigit(character) || isUnspaced(character))) {
                break;
            }
            end += Character.charCount(character);
        }
        return end;
    }
}
