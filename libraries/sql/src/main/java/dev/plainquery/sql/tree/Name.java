package dev.plainquery.sql.tree;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An identifier. Two are equal when the database reads them as the same text.
 *
 * @param value as the database reads it, after any folding of case
 * @param spelling as it was typed, without quotes
 */
public record Name(String value, String spelling, boolean quoted) {
    /** A name exactly as the catalog stores it. */
    public static Name of(String value) {
        return new Name(value, value, false);
    }

    public static List<Name> path(String... values) {
        return Arrays.stream(values).map(Name::of).toList();
    }

    /** A dotted name as it was typed, for messages. */
    public static String spell(List<Name> path) {
        return path.stream().map(Name::spelling).collect(Collectors.joining("."));
    }

    public String lowerCase() {
        return value.toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Name name && value.equals(name.value);
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }
}
