package dev.plainquery.executor.database;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.sql.dialect.engine.DatabaseError;

/**
 * A database refused or failed a statement. Its own words may quote data or a policy, so they are kept apart from the
 * exception's message, which may be logged.
 */
public final class DatabaseException extends RuntimeException {
    private final transient DatabaseError error;

    public DatabaseException(DatabaseError error) {
        super("The database reported an error of kind " + error.kind());
        this.error = error;
    }

    public DatabaseError error() {
        return error;
    }

    /** In the database's own words, for a caller who may see everything. */
    public Failure failure() {
        return switch (error.kind()) {
            case UNREACHABLE -> new Failure(ErrorCode.DATABASE_UNAVAILABLE, error.message(), error.hint());
            case TIMEOUT -> new Failure(ErrorCode.TIMED_OUT, error.message(), error.hint());
            case PERMISSION -> new Failure(ErrorCode.PERMISSION_DENIED, error.message(), error.hint());
            case UNSAFE -> new Failure(ErrorCode.UNSAFE_SQL, error.message(), error.hint());
            case SYNTAX,
                    UNKNOWN_TABLE,
                    UNKNOWN_COLUMN,
                    AMBIGUOUS_COLUMN,
                    UNKNOWN_FUNCTION,
                    GROUPING,
                    TYPE_MISMATCH,
                    UNREADABLE_VALUE,
                    DIVISION_BY_ZERO,
                    SEVERAL_ROWS,
                    SUSPECT,
                    OTHER -> new Failure(ErrorCode.INVALID_SQL, error.message(), error.hint());
        };
    }
}
