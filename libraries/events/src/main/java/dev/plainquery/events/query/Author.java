package dev.plainquery.events.query;

/** Who wrote a query. */
public enum Author {
    MODEL,
    RULES,
    MEMORY,
    USER
}
