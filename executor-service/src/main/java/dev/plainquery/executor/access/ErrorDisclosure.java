package dev.plainquery.executor.access;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ConnectionSettings.Sharing;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.access.View;
import dev.plainquery.catalog.words.Excerpt;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.executor.catalog.Sensitivity;
import dev.plainquery.executor.database.DatabaseException;
import dev.plainquery.sql.dialect.engine.DatabaseError;
import dev.plainquery.sql.guard.GuardedQuery;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Decides how much of a database's error the caller may read, and how much the model. */
final class ErrorDisclosure {
    private static final Pattern QUOTES = Pattern.compile("[\"'`«»„“”]");
    private static final int LONGEST_SHARED_MESSAGE = 200;
    private static final int LONGEST_MESSAGE = 2000;

    /** The guard has resolved the caller's own names, so under a policy these are about the policy or the server. */
    private static final Set<SqlErrorKind> NEVER_THE_CALLERS = EnumSet.of(
            SqlErrorKind.UNKNOWN_TABLE, SqlErrorKind.UNKNOWN_COLUMN, SqlErrorKind.PERMISSION, SqlErrorKind.UNREACHABLE);

    private ErrorDisclosure() {}

    static SqlError of(DatabaseException exception, GuardedQuery query, View view, Sharing sharing) {
        DatabaseError error = exception.error();
        Failure general = exception.discreetFailure();
        if (error.kind() == SqlErrorKind.TIMEOUT) {
            String hint =
                    "Ask for less, or try again if a table was locked. PLAINQUERY_STATEMENT_TIMEOUT sets the limit.";
            return SqlError.of(error.kind(), new Failure(general.code(), general.message(), hint), List.of());
        }
        if (view.restricted()) {
            // A hint may suggest a hidden column, and a row filter can fail on a row that it would have kept back.
            return isAboutOnly(query, error)
                    ? SqlError.of(error.kind(), new Failure(general.code(), error.message(), null), error.names())
                    : SqlError.of(error.kind(), general, List.of());
        }
        // A message quotes the offending value whole, and travels in an event.
        Failure full = new Failure(general.code(), Excerpt.of(error.message(), LONGEST_MESSAGE), error.hint());
        if (!error.mayQuoteData() || mayShareValue(query, error, sharing)) {
            return SqlError.of(error.kind(), full, error.names());
        }
        return new SqlError(error.kind(), full, List.of(), general.message());
    }

    private static boolean isAboutOnly(GuardedQuery query, DatabaseError error) {
        if (error.mayQuoteData() || NEVER_THE_CALLERS.contains(error.kind())) {
            return false;
        }
        // With more than one quotation, a value that holds quotes could pass for the database's own words.
        String[] parts = QUOTES.split(error.message(), -1);
        return parts.length == 1
                || (parts.length == 3 && Set.copyOf(Words.split(query.sql())).containsAll(Words.split(parts[1])));
    }

    private static boolean mayShareValue(GuardedQuery query, DatabaseError error, Sharing sharing) {
        List<Column> read = query.tables().stream()
                .flatMap(table -> query.resolved().columnsRead(table).stream())
                .toList();
        boolean harmless = read.stream().noneMatch(column -> column.semanticType() == SemanticType.SENSITIVE)
                && !Sensitivity.byLook(error.message());
        return switch (sharing) {
            case SCHEMA -> false;
            // Nothing says which of a JSON column's fields are secret.
            case SAMPLES ->
                harmless
                        && error.message().length() <= LONGEST_SHARED_MESSAGE
                        && read.stream().noneMatch(column -> column.type() == ValueType.JSON);
            case ROWS -> harmless;
        };
    }
}
