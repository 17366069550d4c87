package dev.plainquery.sql.dialect;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The syntax of a function that takes more than a list of expressions.
 *
 * @param first what the first argument is
 * @param keywords the words, in upper case, that may stand between arguments, each with what follows it
 */
public record CallForm(Slot first, Map<String, Slot> keywords) {
    public enum Slot {
        EXPRESSION,
        /** A bare word that names no column, such as a part of a date. */
        WORD,
        TYPE
    }

    /** Reads a definition such as {@code word FROM} or {@code expression AS:type USING}. */
    static CallForm parse(String definition) {
        List<String> words = List.of(definition.toUpperCase(Locale.ROOT).split(" +"));
        return new CallForm(
                Slot.valueOf(words.getFirst()),
                words.stream()
                        .skip(1)
                        .map(word -> word.split(":", 2))
                        .collect(Collectors.toUnmodifiableMap(
                                pair -> pair[0], pair -> pair.length == 1 ? Slot.EXPRESSION : Slot.valueOf(pair[1]))));
    }
}
