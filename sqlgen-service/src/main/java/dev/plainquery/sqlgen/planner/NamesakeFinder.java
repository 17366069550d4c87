package dev.plainquery.sqlgen.planner;

import dev.plainquery.events.query.Query;
import dev.plainquery.events.requests.NamesakeLookup;

/** Looks in a database for the rows that bear a name, among those that a query's caller may see. */
public interface NamesakeFinder {
    NamesakeLookup.Found find(Query query, NamesakeLookup lookup);
}
