package dev.plainquery.events.query;

/** A place where a query can wait for a person. */
public enum Checkpoint {
    PLAN,
    SQL,
    ERROR,
    /** Raised by a connection's cost threshold; a request cannot ask for it. */
    COST
}
