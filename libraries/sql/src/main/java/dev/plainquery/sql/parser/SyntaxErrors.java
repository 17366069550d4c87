package dev.plainquery.sql.parser;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.sql.RejectedSqlException;
import java.util.List;

/** Words a syntax error, with its place. */
final class SyntaxErrors {
    private static final int LONGEST_QUOTE = 40;

    private SyntaxErrors() {}

    static RejectedSqlException at(String sql, int start, int end, String problem) {
        if (start >= sql.length()) {
            return RejectedSqlException.of(
                    SqlErrorKind.SYNTAX,
                    ErrorCode.INVALID_SQL,
                    "Syntax error at the end of the query: " + problem + ".",
                    null,
                    List.of());
        }
        String near = sql.substring(start, Math.min(Math.min(end, sql.length()), start + LONGEST_QUOTE));
        long line =
                1 + sql.chars().limit(start).filter(letter -> letter == '\n').count();
        int column = start - sql.lastIndexOf('\n', start - 1);
        return RejectedSqlException.invalid(
                SqlErrorKind.SYNTAX,
                "Syntax error at \"" + near + "\" (line " + line + ", column " + column + "): " + problem + ".",
                null,
                near);
    }
}
