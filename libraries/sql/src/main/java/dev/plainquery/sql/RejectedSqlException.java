package dev.plainquery.sql;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.errors.SqlErrorKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query that must not or cannot run. Its text quotes only the query and the caller's own view. */
public final class RejectedSqlException extends FailureException {
    private final SqlError error;

    public RejectedSqlException(SqlError error) {
        super(error.failure(), null);
        this.error = error;
    }

    public static RejectedSqlException of(
            SqlErrorKind kind, ErrorCode code, String message, @Nullable String hint, List<String> names) {
        return new RejectedSqlException(SqlError.of(kind, new Failure(code, message, hint), names));
    }

    public static RejectedSqlException invalid(SqlErrorKind kind, String message, @Nullable String hint, String name) {
        return of(kind, ErrorCode.INVALID_SQL, message, hint, List.of(name));
    }

    public static RejectedSqlException unsafe(String message) {
        return of(
                SqlErrorKind.UNSAFE,
                ErrorCode.UNSAFE_SQL,
                message,
                "Only a single query that reads data can run.",
                List.of());
    }

    /** Past a limit of size or depth, which no mending is tried on. */
    public static RejectedSqlException excessive(String message) {
        return of(SqlErrorKind.UNSAFE, ErrorCode.INVALID_SQL, message, "Simplify the query.", List.of());
    }

    public SqlError error() {
        return error;
    }
}
