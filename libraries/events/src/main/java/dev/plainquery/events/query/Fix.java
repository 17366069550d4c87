package dev.plainquery.events.query;

/** One change that code made to a query, because no other was possible. */
public record Fix(Kind kind, String written, String corrected) {
    public enum Kind {
        TABLE_NAME,
        COLUMN_NAME,
        QUALIFIER,
        JOIN,
        LITERAL,
        DIALECT
    }
}
