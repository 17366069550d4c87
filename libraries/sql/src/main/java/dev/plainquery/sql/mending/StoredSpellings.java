package dev.plainquery.sql.mending;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.TableName;
import java.util.List;

/** Looks a text up in a column, among the rows that the caller may see. */
@FunctionalInterface
public interface StoredSpellings {
    StoredSpellings NONE = (table, column, text) -> List.of();

    /**
     * The column's distinct values that equal the text but for case and accents. It must hold the text itself if that
     * is stored, and be empty if that cannot be found out: a literal is changed only when exactly one other comes back.
     */
    List<String> of(TableName table, Column column, String text);
}
