package dev.plainquery.intent.reading;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the greetings, thanks and goodbyes at the ends of a message. */
final class Pleasantries {

    private static final int MOST_WORDS = 5;
    private static final Map<String, Kind> BY_PHRASE = new HashMap<>();

    static {
        Sections.forEachEntry(
                Pleasantries.class,
                "pleasantries.txt",
                Kind.class,
                ",",
                (phrase, kind) -> BY_PHRASE.put(Word.join(Word.allIn(phrase)), kind));
    }

    record Peeled(List<Word> rest, Set<Kind> kinds) {}

    private Pleasantries() {}

    static Peeled peel(List<Word> words) {
        Set<Kind> kinds = EnumSet.noneOf(Kind.class);
        List<Word> rest = words;
        int length = Math.min(MOST_WORDS, rest.size());
        while (length > 0) {
            Kind opening = BY_PHRASE.get(Word.join(rest.subList(0, length)));
            Kind closing = BY_PHRASE.get(Word.join(rest.subList(rest.size() - length, rest.size())));
            if (opening != null) {
                kinds.add(opening);
                rest = List.copyOf(rest.subList(length, rest.size()));
            } else if (closing != null && closes(closing, length, rest.size())) {
                kinds.add(closing);
                rest = List.copyOf(rest.subList(0, rest.size() - length));
            } else {
                length--;
                continue;
            }
            length = Math.min(MOST_WORDS, rest.size());
        }
        return new Peeled(kinds.size() > 1 && Word.join(rest).equals("and") ? List.of() : rest, kinds);
    }

    /** A last word such as "good" or "morning" is part of its sentence. */
    private static boolean closes(Kind kind, int length, int sentenceLength) {
        return kind == Kind.THANKS || length > 1 || length == sentenceLength;
    }
}
