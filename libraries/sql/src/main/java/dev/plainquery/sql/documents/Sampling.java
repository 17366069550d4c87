package dev.plainquery.sql.documents;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.VirtualSource.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which documents of a table to look at.
 *
 * @param labels ordinary columns, given as text
 * @param holders the JSON columns, given as text after the labels
 * @param kind null to sample all over the table
 * @param scanned how many documents to choose among
 * @param chosen how many to give
 */
public record Sampling(
        Table base,
        List<Column> labels,
        List<Column> holders,
        @Nullable Kind kind,
        int scanned,
        int chosen) {
    /** The first few documents are read far, so that the keys after a long array are seen. */
    public static final int LONG_DOCUMENTS = 3;

    public static final int LONG_CHARACTERS = 1_000_000;
    public static final int USUAL_CHARACTERS = 12_000;
    public static final int LABEL_CHARACTERS = 100;
}
