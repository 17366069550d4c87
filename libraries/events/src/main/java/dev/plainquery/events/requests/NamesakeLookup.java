package dev.plainquery.events.requests;

import java.util.List;
import java.util.Map;

/**
 * To the executor, at {@code /connections/{name}/namesakes}: which of the rows that the caller can see bear this name?
 * The reply is a {@link Found}.
 *
 * @param table a table's label
 * @param name the stored value of each column of the name
 * @param columns those to read from each such row
 */
public record NamesakeLookup(String table, Map<String, String> name, List<String> columns) {
    public static final int MOST_ROWS = 6;

    /** The first few rows, as text. */
    public record Found(List<List<String>> rows) {}
}
