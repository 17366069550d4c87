package dev.plainquery.sqlgen.values;

import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.values.ValueMatch.Closeness;
import dev.plainquery.sqlgen.words.Token;
import dev.plainquery.sqlgen.words.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A question's words, and where a stored value fits among them. */
final class Question {
    private static final int SHORTEST_RUN_TOGETHER = 4;
    private static final double PLURAL_SCORE = 0.9;
    private static final double MISSPELT_SHARE = 0.75;

    private final String text;
    private final List<Token> tokens;
    private final boolean[] telling;

    /** The question's words from {@code start} up to {@code end}, and how well a value fits them. */
    record Fit(int start, int end, Closeness closeness, double score) {
        int length() {
            return end - start;
        }

        boolean covers(Fit other) {
            return start <= other.start && end >= other.end;
        }
    }

    Question(String text, Predicate<String> isSchemaWord) {
        this.text = text;
        tokens = Tokens.of(text);
        telling = new boolean[tokens.size()];
        for (int index = 0; index < telling.length; index++) {
            Token token = tokens.get(index);
            boolean tooPlain = token.isNumber()
                    || Token.isFunctionWord(token.folded())
                    || (token.folded().length() < 3 && !token.isUnspaced());
            telling[index] = !tooPlain && (token.marked() || !(token.isCommon() || isSchemaWord.test(token.stem())));
        }
    }

    /** Words run together, so that "AC/DC" and "ACDC" agree; but 1.5 is not 15. */
    static String key(List<Token> words, Function<Token, String> form) {
        StringBuilder key = new StringBuilder();
        for (Token word : words) {
            if (!key.isEmpty()
                    && Character.isDigit(key.charAt(key.length() - 1))
                    && Character.isDigit(word.folded().charAt(0))) {
                key.append(' ');
            }
            key.append(form.apply(word));
        }
        return key.toString();
    }

    /** A code with digits in it names another thing when one character differs. */
    static int editsAllowed(String word) {
        if (word.length() < 4
                || word.length() > 30
                || !word.chars().allMatch(Character::isLetter)
                || Tokens.of(word).size() > 1) {
            return 0;
        }
        return word.length() < 8 ? 1 : 2;
    }

    List<Token> tokens() {
        return tokens;
    }

    /** Whether a word says enough for a value to be looked up by it alone. */
    boolean isTelling(int index) {
        return telling[index];
    }

    String phrase(int start, int end) {
        return text.substring(tokens.get(start).start(), tokens.get(end - 1).end());
    }

    /** Every phrase that is the whole value, else the phrase that is most of it. */
    List<Fit> fits(String value) {
        List<Token> words = Tokens.of(value);
        List<Fit> whole = wholeFits(value, words);
        return whole.isEmpty() ? bestPart(words).stream().toList() : whole;
    }

    /** Whether the question has the value with its very punctuation, which tells "A+" from "A-". */
    boolean spells(String value) {
        return Words.fold(text).contains(Words.fold(value));
    }

    private List<Fit> wholeFits(String value, List<Token> words) {
        String stems = key(words, Token::stem);
        List<Fit> fits = new ArrayList<>();
        for (int start = 0; start < tokens.size(); start++) {
            for (int end = start + 1;
                    end <= tokens.size() && stems.startsWith(tokens.get(start).stem());
                    end++) {
                List<Token> phrase = tokens.subList(start, end);
                String key = key(phrase, Token::stem);
                if (!stems.startsWith(key)) {
                    break;
                }
                if (stems.equals(key) && isSpacedAlike(phrase, words, value)) {
                    boolean exact = key(phrase, Token::folded).equals(key(words, Token::folded));
                    if (exact || !phrase.stream().map(Token::folded).allMatch(Token::isFunctionWord)) {
                        fits.add(new Fit(
                                start, end, exact ? Closeness.EXACT : Closeness.TYPO, exact ? 1 : PLURAL_SCORE));
                    }
                }
            }
        }
        return fits;
    }

    /** Spaces may differ, but "in active" is not "inactive". */
    private boolean isSpacedAlike(List<Token> phrase, List<Token> words, String value) {
        List<String> folded = phrase.stream().map(Token::folded).toList();
        if (phrase.size() == words.size() || folded.equals(Words.split(value))) {
            return true;
        }
        boolean apart = text.substring(
                        phrase.getFirst().start(), phrase.getLast().end())
                .contains(" ");
        return !apart
                || (String.join("", folded).length() >= SHORTEST_RUN_TOGETHER
                        && !Token.isFunctionWord(folded.getFirst())
                        && !Token.isFunctionWord(folded.getLast()));
    }

    private Optional<Fit> bestPart(List<Token> words) {
        Fit best = null;
        for (int anchor = 0; anchor < tokens.size(); anchor++) {
            for (int word = 0; telling[anchor] && word < words.size(); word++) {
                Fit fit = isNear(anchor, words.get(word)) ? partAround(anchor, words, word - anchor) : null;
                if (fit != null && (best == null || fit.score() > best.score())) {
                    best = fit;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** @param shift how far the value's words lie from the question's */
    private @Nullable Fit partAround(int anchor, List<Token> words, int shift) {
        int start = anchor;
        int end = anchor + 1;
        while (start > 0 && start + shift > 0 && isNear(start - 1, words.get(start - 1 + shift))) {
            start--;
        }
        while (end < tokens.size() && end + shift < words.size() && isNear(end, words.get(end + shift))) {
            end++;
        }
        if (end - start < words.size()) {
            while (Token.isFunctionWord(tokens.get(start).folded())) {
                start++;
            }
            while (Token.isFunctionWord(tokens.get(end - 1).folded())) {
                end--;
            }
        }
        if (end - start == 1 && tokens.get(start).isUnspaced()) {
            return null;
        }
        int matched = 0;
        boolean misspelt = false;
        for (int index = start; index < end; index++) {
            String stored = words.get(index + shift).folded();
            matched += stored.length();
            misspelt |= !stored.equals(tokens.get(index).folded());
        }
        double share = (double) matched
                / words.stream().mapToInt(word -> word.folded().length()).sum();
        double score = 0.2 + 0.7 * share;
        return new Fit(
                start, end, misspelt ? Closeness.TYPO : Closeness.PARTIAL, misspelt ? MISSPELT_SHARE * score : score);
    }

    private boolean isNear(int index, Token stored) {
        String asked = tokens.get(index).stem();
        if (asked.equals(stored.stem())) {
            return true;
        }
        if (!telling[index]
                || asked.charAt(0) != stored.stem().charAt(0)
                || Math.abs(asked.length() - stored.stem().length()) > 2) {
            return false;
        }
        return Words.editDistance(asked, stored.stem()) <= editsAllowed(asked);
    }
}
