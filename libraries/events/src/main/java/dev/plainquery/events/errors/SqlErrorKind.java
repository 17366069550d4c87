package dev.plainquery.events.errors;

/** What is wrong with a query, in terms that every dialect shares. */
public enum SqlErrorKind {
    SYNTAX(true),
    UNKNOWN_TABLE(true),
    UNKNOWN_COLUMN(true),
    AMBIGUOUS_COLUMN(true),
    /** Unknown to the database, or not known to the guard to be harmless. */
    UNKNOWN_FUNCTION(true),
    GROUPING(true),
    TYPE_MISMATCH(true),
    /** A stored value could not be cast, or overflowed. */
    UNREADABLE_VALUE(true),
    DIVISION_BY_ZERO(true),
    SEVERAL_ROWS(true),
    /** The query would run, and a check found that its number is probably wrong. */
    SUSPECT(true),
    OTHER(true),

    UNSAFE(false),
    PERMISSION(false),
    TIMEOUT(false),
    UNREACHABLE(false);

    private final boolean mendable;

    SqlErrorKind(boolean mendable) {
        this.mendable = mendable;
    }

    /** Whether writing the query differently can help. */
    public boolean mendable() {
        return mendable;
    }
}
