package dev.plainquery.store.lessons;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Fix;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The values that are written into a piece of SQL. It reads text rather than a tree, because lessons also hold
 * fragments and queries that did not parse.
 */
public final class Literals {
    private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"]++|\"\")*+\"|'((?:[^']++|'')*+)'");
    private static final Pattern PICKED_BY_NUMBER =
            Pattern.compile("(?i)(?:(?<![<>])=|<>|\\bin\\s*+\\(|\\bbetween\\b|\\[)[\\s(-]*+\\d");
    private static final Pattern LONG_NUMBER = Pattern.compile("(?<![\\w.])\\d{5,}+");
    private static final Pattern DATE_OR_SHORT_NUMBER =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d(?:[ T][\\d:.]++)?|\\d{1,3}");
    private static final Set<String> TIME_WORDS = DataFiles.words(Literals.class, "time-words.txt");
    private static final String BLANK = "…";

    private Literals() {}

    /** The text of every string literal, in order. */
    public static List<String> texts(String sql) {
        return QUOTED.matcher(sql)
                .results()
                .map(found -> found.group(1))
                .filter(Objects::nonNull)
                .map(text -> text.replace("''", "'"))
                .toList();
    }

    /** Replaces the text of each string literal. */
    public static String rewrite(String sql, UnaryOperator<String> change) {
        return QUOTED.matcher(sql)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) == null
                                ? found.group()
                                : "'"
                                        + change.apply(found.group(1).replace("''", "'"))
                                                .replace("'", "''") + "'"));
    }

    /** Whether it may quote stored data: a text, or a number that picks rows. */
    public static boolean quoteData(String sql) {
        return texts(sql).stream().anyMatch(Literals::mayBeData)
                || PICKED_BY_NUMBER.matcher(sql).find();
    }

    /** The texts and long numbers that may be stored data, and that a question does not itself name. */
    public static List<String> dataBeyond(String sql, String question) {
        String asked = Words.fold(question);
        return Stream.concat(
                        texts(sql).stream().filter(Literals::mayBeData),
                        LONG_NUMBER.matcher(sql).results().map(found -> found.group()))
                .filter(value -> !asked.contains(Words.fold(withoutWildcards(value))))
                .distinct()
                .toList();
    }

    /** The SQL with a blank for each of these values. */
    public static String blank(String sql, List<String> values) {
        String blanked = rewrite(sql, text -> values.contains(text) ? BLANK : text);
        return LONG_NUMBER.matcher(blanked).replaceAll(found -> values.contains(found.group()) ? BLANK : found.group());
    }

    /** The SQL with a blank for each value that may be stored data, unless these words name it. */
    public static String blankBeyond(String sql, String words) {
        return blank(sql, dataBeyond(sql, words));
    }

    /**
     * A query without what Plainquery took from stored values. A model or a person made up their own literals, which
     * code may have respelt; the planner and memory take theirs from the data.
     */
    public static String withoutStored(Attempt attempt, Author author, String question) {
        return switch (author) {
            case MODEL, USER -> rewrite(attempt.sql(), text -> asWritten(text, attempt.fixes()));
            case RULES, MEMORY -> blankBeyond(attempt.sql(), question);
        };
    }

    /** A fix holds the text of a literal that was respelt, or the whole literal that took a bare word's place. */
    private static String asWritten(String text, List<Fix> fixes) {
        return fixes.stream()
                .filter(fix -> fix.kind() == Fix.Kind.LITERAL
                        && (fix.corrected().equals(text)
                                || texts(fix.corrected()).equals(List.of(text))))
                .map(Fix::written)
                .findFirst()
                .orElse(text);
    }

    /** The sentence with a blank for each of these values; empty when it spells one of them in some other way. */
    public static Optional<String> blankInWords(String sentence, List<String> values) {
        String blanked = sentence;
        for (String value : values.stream()
                .sorted(Comparator.comparing(String::length).reversed())
                .toList()) {
            Pattern spelling = spellingOf(withoutWildcards(value));
            if (!spelling.matcher(sentence).find()) {
                return Optional.empty();
            }
            blanked = spelling.matcher(blanked).replaceAll(BLANK);
        }
        return Optional.of(blanked);
    }

    /** Finds a value as whole words, in any letter case. */
    public static Pattern spellingOf(String value) {
        return Pattern.compile("(?iu)(?<![\\p{L}\\p{N}])" + Pattern.quote(value) + "(?![\\p{L}\\p{N}])");
    }

    private static String withoutWildcards(String value) {
        return value.replace("%", "");
    }

    /** Dates, intervals, units of time and date formats are part of how a query is built. */
    private static boolean mayBeData(String text) {
        return !DATE_OR_SHORT_NUMBER.matcher(text).matches()
                && !Words.stems(text).stream()
                        .allMatch(word -> TIME_WORDS.contains(word)
                                || (text.length() < 16 && text.contains(" ") && word.matches("\\d{1,2}")));
    }
}
