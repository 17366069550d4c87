package dev.plainquery.events.errors;

import java.util.List;

/**
 * Why one query did not run.
 *
 * @param names the offending names, as the query spells them
 * @param forModel the message and hint with no stored value that the connection does not share with the model
 */
public record SqlError(SqlErrorKind kind, Failure failure, List<String> names, String forModel) {
    /** An error whose text quotes nothing from the data. */
    public static SqlError of(SqlErrorKind kind, Failure failure, List<String> names) {
        String hint = failure.hint() == null ? "" : "\nHint: " + failure.hint();
        return new SqlError(kind, failure, names, failure.message() + hint);
    }
}
