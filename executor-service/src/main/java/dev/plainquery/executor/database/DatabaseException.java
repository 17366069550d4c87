package dev.plainquery.executor.database;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.sql.dialect.engine.DatabaseError;

/**
 * A database refused or failed a statement. Its own words may quote data or a policy, so they are kept apart from the
 * exception's message, which may be logged.
 */
public final class DatabaseException extends RuntimeException {
    private final transient DatabaseError error;

    public DatabaseException(DatabaseError error) {
        super(inGeneral(error.kind()));
        this.error = error;
    }

    public DatabaseError error() {
        return error;
    }

    /** In the database's own words, for a caller who may see everything. */
    public Failure failure() {
        return new Failure(code(), error.message(), error.hint());
    }

    /** In fixed words, which tell the kind of error and nothing else. */
    public Failure discreetFailure() {
        return new Failure(code(), inGeneral(error.kind()), null);
    }

    private ErrorCode code() {
        return switch (error.kind()) {
            case UNREACHABLE -> ErrorCode.DATABASE_UNAVAILABLE;
            case TIMEOUT -> ErrorCode.TIMED_OUT;
            case PERMISSION -> ErrorCode.PERMISSION_DENIED;
            case UNSAFE -> ErrorCode.UNSAFE_SQL;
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
                    OTHER -> ErrorCode.INVALID_SQL;
        };
    }

    private static String inGeneral(SqlErrorKind kind) {
        return switch (kind) {
            case SYNTAX -> "The database found a syntax error in the query.";
            case UNKNOWN_TABLE -> "The database lacks a table that the query or its access rules need.";
            case UNKNOWN_COLUMN -> "The database lacks a column that the query or its access rules need.";
            case AMBIGUOUS_COLUMN -> "A column's name fits more than one table of the query.";
            case UNKNOWN_FUNCTION -> "The database has no such function or operator for these types.";
            case GROUPING -> "A column is neither grouped by nor inside an aggregate.";
            case TYPE_MISMATCH -> "The query mixes types that do not go together.";
            case UNREADABLE_VALUE ->
                "A value could not be converted to the type that the query needs, or is out of range.";
            case DIVISION_BY_ZERO -> "The query divides by zero.";
            case SEVERAL_ROWS -> "A subquery that must give one row gave several.";
            case SUSPECT, OTHER -> "The database could not run the query.";
            case UNSAFE -> "The query would change something, and Plainquery only reads.";
            case PERMISSION -> "The connection's login lacks a right that the query needs.";
            case TIMEOUT -> "The query ran out of time.";
            case UNREACHABLE -> "The database cannot be reached.";
        };
    }
}
