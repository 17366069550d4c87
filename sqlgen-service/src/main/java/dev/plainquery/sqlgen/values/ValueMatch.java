package dev.plainquery.sqlgen.values;

import dev.plainquery.catalog.TableName;

/**
 * A stored value that some words of a question may mean.
 *
 * @param value as it is stored
 * @param phrase those words, as the question spells them
 * @param score above 0, and 1 for an exact match
 */
public record ValueMatch(
        TableName table, String column, String value, String phrase, Closeness closeness, double score) {
    public enum Closeness {
        /** The same but for case, accents and punctuation. */
        EXACT,
        /** The phrase is a part of the value. */
        PARTIAL,
        /** The phrase is the value or a part of it, misspelt or in the plural. */
        TYPO
    }
}
