package dev.plainquery.events.query;

import java.util.List;

/**
 * An answer in words.
 *
 * @param choices messages that the caller can send next, each as it stands
 * @param sources the pages that a web answer was drawn from
 */
public record Reply(String text, List<String> choices, List<Source> sources) {
    public record Source(String title, String url) {}

    public static Reply of(String text) {
        return new Reply(text, List.of(), List.of());
    }
}
