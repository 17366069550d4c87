package dev.plainquery.store.lessons;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Query;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A question in full, such that it stands with no conversation.
 *
 * @param hint the request's instructions and what a person said at checkpoints; empty for none
 */
public record Meaning(String question, String hint) {
    private static final Pattern SPACES = Pattern.compile("(?U)\\s+");
    private static final String CLOSING_MARKS = "?.!？。 ";
    private static final Set<String> FILLERS = DataFiles.words(Meaning.class, "filler-words.txt");

    /**
     * Empty for SQL that came with no question, and for a follow-up whose full meaning nobody worked out.
     *
     * @param inFull the writer's full wording of a question within a conversation
     */
    public static Optional<Meaning> of(QueryEvent step, @Nullable String inFull) {
        Query query = step.query();
        String question = query.conversation().equals(Conversation.NEW) ? query.question() : inFull;
        if (question == null || query.question().isBlank()) {
            return Optional.empty();
        }
        String hint = Stream.concat(Stream.ofNullable(query.options().instructions()), step.trail().guidance().stream())
                .collect(Collectors.joining("\n"));
        return Optional.of(new Meaning(question, hint.strip()));
    }

    /** Equal only for the same words, numbers, signs and symbols in the same order, whatever the letter case. */
    public String key() {
        return Digest.of(tidy(question).toLowerCase(Locale.ROOT), tidy(hint));
    }

    /** The text without what cannot change its meaning: extra spaces, and the mark that closes it. */
    public static String tidy(String text) {
        String spaced = SPACES.matcher(Normalizer.normalize(text, Normalizer.Form.NFC))
                .replaceAll(" ")
                .strip();
        int end = spaced.length();
        while (end > 0 && CLOSING_MARKS.indexOf(spaced.charAt(end - 1)) >= 0) {
            end--;
        }
        return spaced.substring(0, end);
    }

    /** The distinct words that say what a text is about: no fillers and no numbers. */
    public static List<String> subjectWords(String text) {
        return Words.split(text).stream()
                .filter(word -> !word.isEmpty() && !FILLERS.contains(word) && !Character.isDigit(word.charAt(0)))
                .map(Words::singular)
                .distinct()
                .toList();
    }
}
