package dev.plainquery.intent.routing;

import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.intent.reading.Message;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognises questions about what a word means. */
public final class Definitions {

    private static final Pattern ASKS_MEANING = Pattern.compile("(?:define|what is meant by|what do (?:we|you) mean by"
            + "|how do (?:we|you) define|what (?:is|s) (?:an?|(?:the|our) (?:definition|meaning) of)) (?:an? |the )?(.+)"
            + "|what does (?:an? |the )?(.+) (?:mean|stand for)|how is (.+) defined");

    private Definitions() {}

    /** The glossary's entry for the term that the message asks about. */
    public static Optional<GlossaryEntry> entryAskedFor(Message message, List<GlossaryEntry> glossary) {
        return termAskedFor(message)
                .map(Words::stems)
                .flatMap(asked -> glossary.stream()
                        .filter(entry -> entry.names().map(Words::stems).anyMatch(asked::equals))
                        .findFirst());
    }

    static Optional<String> termAskedFor(Message message) {
        Matcher asking = ASKS_MEANING.matcher(message.joined());
        return asking.matches()
                ? IntStream.rangeClosed(1, asking.groupCount())
                        .mapToObj(asking::group)
                        .filter(Objects::nonNull)
                        .findFirst()
                : Optional.empty();
    }
}
