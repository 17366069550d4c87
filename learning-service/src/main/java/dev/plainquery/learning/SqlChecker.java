package dev.plainquery.learning;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.query.Caller;

/** Asks the executor whether a query would pass the guard and the database's own analysis. */
public interface SqlChecker {
    /** Returns the query as the executor renders it, or throws the failure that says why it would not pass. */
    String check(Snapshot snapshot, Caller caller, String sql);
}
