package dev.plainquery.events.requests;

import dev.plainquery.events.query.Warning;
import java.util.List;

/**
 * To the executor, at {@code /connections/{name}/export}: run this query again under the caller's current policy, and
 * stream all of its rows.
 */
public record Export(String sql, Format format, List<Warning> warnings) {
    public enum Format {
        CSV,
        XLSX
    }
}
