package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.DatabaseError;
import dev.plainquery.sql.dialect.engine.SignInFailures;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Tells PostgreSQL's errors apart, by their SQLSTATE. */
final class PostgresErrors {
    private static final Map<String, String> KINDS = DataFiles.pairs(PostgresErrors.class, "error-kinds.txt");

    private static final Pattern NAME = Pattern.compile(
            "^(?:column(?: reference)?|relation|function|[a-z ]+FROM-clause entry for table) (?:\"(.+?)\"(?: |$)|([^ (]+))");

    /** PostgreSQL sets a value apart by quotes or a colon, or writes it in digits. */
    private static final Pattern WORDS_ONLY = Pattern.compile("[A-Za-z ,_()-]+");

    /** The classes of PostgreSQL's own fixed sentences. A function may raise any other with any text. */
    private static final Set<String> BUILT_IN_CLASSES = Set.of("0A", "21", "22", "25", "42", "53", "54", "55", "57");

    private PostgresErrors() {}

    static DatabaseError classify(SQLException exception) {
        String state = Objects.toString(exception.getSQLState(), "XX000");
        String errorClass = state.substring(0, Math.min(2, state.length()));
        SqlErrorKind kind = SqlErrorKind.valueOf(KINDS.getOrDefault(state, KINDS.getOrDefault(errorClass, "OTHER")));
        ServerErrorMessage server = serverMessage(exception);
        if (server == null) {
            return DatabaseError.of(kind, String.valueOf(exception.getMessage()));
        }
        String message = String.valueOf(server.getMessage());
        // Only an error found while reading the query points at a place in it, and no row has been read by then.
        boolean beforeAnyRow = server.getPosition() > 0;
        boolean fixedSentence = BUILT_IN_CLASSES.contains(errorClass)
                && server.getWhere() == null
                && WORDS_ONLY.matcher(message).matches();
        return new DatabaseError(kind, message, server.getHint(), names(message), !beforeAnyRow && !fixedSentence);
    }

    private static List<String> names(String message) {
        Matcher name = NAME.matcher(message);
        return name.find() ? List.of(name.group(name.group(1) == null ? 2 : 1)) : List.of();
    }

    static Failure signInFailure(SQLException exception, Address address) {
        ServerErrorMessage server = serverMessage(exception);
        String said = server == null ? exception.getMessage() : server.getMessage();
        return switch (Objects.toString(exception.getSQLState(), "")) {
            case "28P01" -> SignInFailures.wrongPassword(address);
            case "3D000" ->
                SignInFailures.of("The database \"" + address.database() + "\" does not exist.", "Check db_name.");
            case "28000" ->
                SignInFailures.of(
                        "The server refused the login: " + said,
                        "Check db_user, tls_mode and the server's pg_hba.conf.");
            default -> SignInFailures.other(said);
        };
    }

    private static @Nullable ServerErrorMessage serverMessage(SQLException exception) {
        return exception instanceof PSQLException known ? known.getServerErrorMessage() : null;
    }
}
