package dev.plainquery.intent.reading;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a user typed, as words.
 *
 * @param words those left once the pleasantries at both ends are taken off
 */
public record Message(String text, List<Word> words, Set<Kind> pleasantries) {

    private static final Pattern OPENING_CLAUSE = Pattern.compile("^[^,.!?:;]{1,40}[,.!?:;]+\\s+(?=\\S)");
    private static final Pattern CLOSING_CLAUSE = Pattern.compile("(?<=[,.!?;])\\s[^,.!?:;]{1,40}[.!]*$");
    private static final Pattern OWN_DEEDS = Pattern.compile("\\b(?:did|have|am|was) i\\b|\\bi (?:have|had|ve)\\b");
    private static final Pattern QUESTION_OPENING = Pattern.compile(
            "(?:(?:now|please|actually|instead|so) )*(?:who|what(?! about)|whats|which|when|where|why|how(?! about)|is|are|do|does|did"
                    + "|can|could|show|list|count|give|find|tell|explain|define)\\b");
    private static final Pattern KEYBOARD_MASH = Pattern.compile(
            "(.)\\1{3}|(..)\\2{3}|[bcdfghjklmnpqrstvwxz]{6}"
                    + "|qwer|rewq|uiop|poiu|asd[fjkl]|sdf|fds|dfg|gfd|fgh|hgf|hjk|kjh|jkl|lkj|zxc|cxz|xcv|vbn|mnb|[dfhs]j[dfhks]");

    public static Message of(String text) {
        Pleasantries.Peeled peeled = Pleasantries.peel(Word.allIn(text));
        return new Message(text.strip(), peeled.rest(), peeled.kinds());
    }

    public String joined() {
        return Word.join(words);
    }

    public boolean has(WordClass wordClass) {
        return count(wordClass) > 0;
    }

    /** Whether it holds a word that says what to compute, or over which rows. */
    public boolean hasQueryWord() {
        return has(WordClass.ASKING) || has(WordClass.SCOPE) || has(WordClass.NUMBER);
    }

    public long contentWords() {
        return words.stream().filter(Word::isContent).count();
    }

    /** The pleasantry that a reply should answer: "ok, thanks, bye" is a goodbye. */
    public Optional<Kind> mainPleasantry() {
        return Stream.of(Kind.FAREWELL, Kind.WELLBEING, Kind.THANKS, Kind.GREETING, Kind.ACKNOWLEDGEMENT)
                .filter(pleasantries::contains)
                .findFirst();
    }

    /** The text without a greeting or thanks that punctuation sets apart, which a writer of SQL has no use for. */
    public String withoutCourtesies() {
        String rest = text;
        for (Pattern clause : List.of(OPENING_CLAUSE, OPENING_CLAUSE, CLOSING_CLAUSE)) {
            Matcher found = clause.matcher(rest);
            if (!pleasantries.isEmpty() && found.find() && of(found.group()).isCourtesy()) {
                rest = found.replaceFirst("");
            }
        }
        return rest;
    }

    public boolean isAboutSender() {
        return has(WordClass.OWNER) || OWN_DEEDS.matcher(joined()).find();
    }

    public boolean opensAsQuestion() {
        return QUESTION_OPENING.matcher(joined()).lookingAt();
    }

    /** The examples and word lists are English, so they say nothing about such a message. */
    public boolean isForeign() {
        long otherScript = words.stream()
                .filter(word -> word.text()
                        .codePoints()
                        .anyMatch(letter -> Character.isLetter(letter)
                                && Character.UnicodeScript.of(letter) != Character.UnicodeScript.LATIN))
                .count();
        long foreign = otherScript + count(WordClass.FOREIGN);
        return foreign > 0 && foreign >= count(WordClass.FUNCTION);
    }

    public boolean isGibberish() {
        long mashed = words.stream()
                .filter(word ->
                        word.isContent() && KEYBOARD_MASH.matcher(word.text()).find())
                .count();
        boolean oneWordRepeated =
                words.size() > 2 && words.stream().map(Word::text).distinct().count() == 1;
        return oneWordRepeated || (mashed > 0 && mashed * 2 >= words.size());
    }

    /** "No" and "sorry" correct an earlier question, so they are more than courtesy. */
    private boolean isCourtesy() {
        return words.isEmpty()
                && mainPleasantry().filter(kind -> kind != Kind.ACKNOWLEDGEMENT).isPresent();
    }

    private long count(WordClass wordClass) {
        return words.stream().filter(word -> word.wordClass() == wordClass).count();
    }
}
