package dev.plainquery.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a bounded sample showed of a column. The data may have changed since.
 *
 * @param distinctShare distinct values for each row that has a value
 * @param commonValues most frequent first
 */
public record ColumnProfile(
        double distinctShare,
        double nullShare,
        @Nullable String minimum,
        @Nullable String maximum,
        List<String> commonValues,
        Coverage coverage) {

    /** How many of the column's distinct values are stored for value search. */
    public enum Coverage {
        NONE,
        SOME,
        ALL
    }
}
