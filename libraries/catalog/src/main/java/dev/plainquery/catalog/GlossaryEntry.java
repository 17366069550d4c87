package dev.plainquery.catalog;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A business term.
 *
 * @param table the label of the table that it belongs to
 * @param sql an expression over that table: an aggregate for a metric, a condition for a kind of row
 */
public record GlossaryEntry(
        String id,
        String term,
        String meaning,
        List<String> synonyms,
        @Nullable String table,
        @Nullable String sql) {
    /** The term, and then its synonyms. */
    public Stream<String> names() {
        return Stream.concat(Stream.of(term), synonyms.stream());
    }
}
