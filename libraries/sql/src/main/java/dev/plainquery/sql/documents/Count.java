package dev.plainquery.sql.documents;

import dev.plainquery.catalog.Column;

/**
 * One thing to count in a virtual table.
 *
 * @param name the name of the result's column
 */
public record Count(String name, Subject subject, Column column) {
    public enum Subject {
        /** Values that are there, not blank, and cannot be read as the column's type. */
        UNREADABLE,
        /** Dates whose day and month could be swapped. */
        AMBIGUOUS_DATES
    }
}
