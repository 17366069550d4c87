package dev.plainquery.events.requests;

import java.util.List;

/**
 * To the executor, at {@code /connections/{name}/value-lookup}: which of these values can the caller see? The reply is
 * a {@link Found}.
 */
public record ValueLookup(List<Probe> probes) {
    /**
     * @param table a table's label
     * @param exact true to confirm the texts as stored values; false to find the values that contain one, in any case
     */
    public record Probe(String table, String column, List<String> texts, boolean exact) {}

    /** For each probe in order, the stored values found; none where the look-up was refused or ran out of time. */
    public record Found(List<List<String>> values) {}
}
