package dev.plainquery.sql.documents;

import dev.plainquery.catalog.Column;
import org.jspecify.annotations.Nullable;

/**
 * One thing to count in a virtual table.
 *
 * @param name the name of the result's column
 * @param column null for stray elements
 */
public record Count(String name, Subject subject, @Nullable Column column) {
    public enum Subject {
        /** Values that are there, not blank, and cannot be read as the column's type. */
        UNREADABLE,
        /** Dates whose day and month could be swapped. */
        AMBIGUOUS_DATES,
        /** Elements of an array of objects that are something else, and not null. */
        STRAY_ELEMENTS
    }
}
