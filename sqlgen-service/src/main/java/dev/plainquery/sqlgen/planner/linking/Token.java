package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.catalog.words.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A word, number, quotation or sign of a question.
 *
 * @param text as typed, without any quotation marks
 * @param word folded, for comparing
 * @param start where it starts in the question
 * @param capitalised whether it has a capital letter that the start of a sentence does not explain
 */
public record Token(Kind kind, String text, String word, String singular, int start, int end, boolean capitalised) {
    private static final Pattern PIECE = Pattern.compile("""
            (?<![\\p{L}\\p{N}])['‘"“`](?<quoted>[^\\n]{1,200}?)['’"”`](?![\\p{L}\\p{N}])
            | (?<address>[\\p{L}\\p{N}._+-]{1,64}@[\\p{L}\\p{N}-]+(?:\\.[\\p{L}\\p{N}-]+)+)
            | (?<date>\\d{4}[-/]\\d{1,2}(?:[-/]\\d{1,2})? | \\d{1,2}[/.]\\d{1,2}[/.]\\d{4})(?!\\d)
            | (?<number>(?:(?<![\\p{L}\\p{N}])-)?\\p{Sc}?(?:\\d{1,3}(?:,\\d{3})+|\\d+)(?:\\.\\d+)?+(?:k|K|M|m(?<=\\p{Sc}[\\d.]{1,9}m)|bn)?\\p{Sc}?)(?![\\p{L}\\p{N}])
            | (?<negation>n['’]t)(?!\\p{L})
            | (?<word>[\\p{L}\\p{N}](?:(?!n['’]t)[\\p{L}\\p{M}\\p{N}])*+)
            | (?<possessive>['’]s|(?<=s)['’])(?!\\p{L})
            | (?<sign>[<>!]=|<>|[^\\s\\p{L}\\p{N}'’‘"“”`_()\\[\\]-])
            """, Pattern.COMMENTS);

    private static final Pattern LOWER_CASE_WORD = Pattern.compile("(?<![\\p{L}'’])\\p{Ll}");

    public enum Kind {
        WORD,
        NUMBER,
        QUOTED,
        SIGN
    }

    public static List<Token> split(String question) {
        List<Token> tokens = new ArrayList<>();
        // Where every word has a capital, none is marked by it.
        boolean shouted =
                question.contains(" ") && !LOWER_CASE_WORD.matcher(question).find();
        Matcher piece = PIECE.matcher(question);
        while (piece.find()) {
            String text = Objects.requireNonNullElse(piece.group("quoted"), piece.group());
            boolean opens = tokens.isEmpty() || ".?!".contains(tokens.getLast().word());
            boolean capitalised = !shouted && text.chars().skip(opens ? 1 : 0).anyMatch(Character::isUpperCase);
            String word = piece.group("negation") != null
                    ? "not"
                    : piece.group("possessive") != null ? "'s" : Words.fold(text);
            tokens.add(
                    new Token(kind(piece), text, word, Words.singular(word), piece.start(), piece.end(), capitalised));
        }
        return tokens;
    }

    public boolean isPlural() {
        return kind == Kind.WORD && !singular.equals(word);
    }

    private static Kind kind(Matcher piece) {
        if (piece.group("quoted") != null || piece.group("address") != null) {
            return Kind.QUOTED;
        }
        if (piece.group("number") != null) {
            return Kind.NUMBER;
        }
        return piece.group("sign") != null || piece.group("possessive") != null ? Kind.SIGN : Kind.WORD;
    }
}
