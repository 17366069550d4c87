package dev.plainquery.sql.dialect.jdbc;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.sql.dialect.engine.DatabaseError;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells errors apart by the server's own numbers, which {@code error-kinds.txt} lists beside a dialect's class. */
public final class NumberedErrors {
    private static final Set<SqlErrorKind> ABOUT_A_NAME = EnumSet.of(
            SqlErrorKind.UNKNOWN_TABLE,
            SqlErrorKind.UNKNOWN_COLUMN,
            SqlErrorKind.AMBIGUOUS_COLUMN,
            SqlErrorKind.UNKNOWN_FUNCTION,
            SqlErrorKind.GROUPING);

    /** The numbers listed under any other kind have fixed sentences, or are raised before a row is read. */
    private static final Set<SqlErrorKind> MAY_QUOTE_DATA =
            EnumSet.of(SqlErrorKind.UNREADABLE_VALUE, SqlErrorKind.OTHER);

    private final Map<Integer, SqlErrorKind> kinds = new HashMap<>();
    private final Pattern name;

    /** @param name finds, as its first group, the name that a message finds fault with */
    public NumberedErrors(Class<?> owner, Pattern name) {
        this.name = name;
        DataFiles.pairs(owner, "error-kinds.txt")
                .forEach((number, kind) -> kinds.put(Integer.valueOf(number), SqlErrorKind.valueOf(kind)));
    }

    public DatabaseError classify(SQLException exception, String message) {
        SqlErrorKind kind =
                kinds.getOrDefault(exception.getErrorCode(), byState(Objects.toString(exception.getSQLState(), "")));
        Matcher found = name.matcher(message);
        List<String> names = ABOUT_A_NAME.contains(kind) && found.find() ? List.of(found.group(1)) : List.of();
        return new DatabaseError(kind, message, null, names, MAY_QUOTE_DATA.contains(kind));
    }

    /** For what a driver or the gate raises, which has no number. */
    private static SqlErrorKind byState(String state) {
        return switch (state) {
            case QueryGate.REFUSED -> SqlErrorKind.UNSAFE;
            case "HY008" -> SqlErrorKind.TIMEOUT;
            default -> state.startsWith("08") ? SqlErrorKind.UNREACHABLE : SqlErrorKind.OTHER;
        };
    }
}
