package dev.plainquery.sql.dialect.engine;

import dev.plainquery.events.errors.SqlErrorKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a database said against a query.
 *
 * @param names the tables, columns or functions that it found fault with
 * @param mayQuoteData false only when the text is known to hold nothing but the query's own words and names
 */
public record DatabaseError(
        SqlErrorKind kind, String message, @Nullable String hint, List<String> names, boolean mayQuoteData) {

    /** An error in Plainquery's own words. */
    public static DatabaseError of(SqlErrorKind kind, String message) {
        return new DatabaseError(kind, message, null, List.of(), false);
    }
}
