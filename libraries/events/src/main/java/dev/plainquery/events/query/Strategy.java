package dev.plainquery.events.query;

/** How the model is asked to mend a query, mildest first. */
public enum Strategy {
    FIX_DIRECTLY,
    CONVERT_TYPES,
    SKIP_UNREADABLE,
    RETHINK
}
