package dev.plainquery.catalog.access;

import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.ConnectionStamp;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The virtual tables and columns that one caller's own rows hold. They are found in everyone's documents, so under a
 * row filter even their names could tell of another tenant's business.
 *
 * @param columns by table label
 */
public record OwnFields(Map<String, Set<String>> columns) {
    public static final OwnFields NONE = new OwnFields(Map.of());

    /** Looks into the database under the caller's policy. */
    @FunctionalInterface
    public interface Finder {
        OwnFields find(ConnectionStamp connection, Caller caller);
    }

    boolean include(String table, List<String> names) {
        return columns.getOrDefault(table, Set.of()).containsAll(names);
    }
}
