package dev.plainquery.events.requests;

import java.util.List;

/**
 * To the executor, at {@code /connections/{name}/sql-check}: would this query pass the guard and the database's own
 * analysis, for the caller? It is not run. The reply is a {@link Passed}, or a problem that says why not.
 */
public record SqlCheck(String sql) {
    /** The query as rendered, and the labels of the tables that it reads. */
    public record Passed(String sql, List<String> tables) {}
}
