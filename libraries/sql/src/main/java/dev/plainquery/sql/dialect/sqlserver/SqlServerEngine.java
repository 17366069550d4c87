package dev.plainquery.sql.dialect.sqlserver;

import com.microsoft.sqlserver.jdbc.SQLServerDataSource;
import com.microsoft.sqlserver.jdbc.SQLServerException;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.sql.dialect.Engine;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.DatabaseError;
import dev.plainquery.sql.dialect.engine.NetworkFailures;
import dev.plainquery.sql.dialect.engine.Session;
import dev.plainquery.sql.dialect.engine.SignInFailures;
import dev.plainquery.sql.dialect.jdbc.NumberedErrors;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class SqlServerEngine implements Engine {
    private static final int DEFAULT_PORT = 1433;
    private static final int SIGN_IN_SECONDS = 10;

    /** From this severity on, the server ends the connection. */
    private static final int FATAL_SEVERITY = 20;

    /** Estimates err, and pages differ in how full they are, so a sample of pages aims higher than it needs. */
    private static final double OVERSAMPLING = 1.2;

    private static final NumberedErrors ERRORS =
            new NumberedErrors(SqlServerEngine.class, Pattern.compile("['\"](.+?)['\"](?: |\\.$)"));

    private final Grammar grammar = new SqlServerGrammar();

    @Override
    public Session open(Address address, String password, long bufferBytes) throws SQLException {
        SQLServerDataSource source = source(address, bufferBytes);
        source.setPassword(password);
        return SqlServerSession.over(source.getConnection());
    }

    /** Never a URL, in which a semicolon in any field would add a property. */
    static SQLServerDataSource source(Address address, long bufferBytes) {
        SQLServerDataSource source = new SQLServerDataSource();
        source.setServerName(address.host());
        // A port outranks an instance's name, so none is filled in.
        Optional.ofNullable(address.port()).ifPresent(source::setPortNumber);
        Optional.ofNullable(address.instance()).ifPresent(source::setInstanceName);
        source.setDatabaseName(address.database());
        source.setUser(address.user());
        source.setApplicationName("Plainquery");
        source.setApplicationIntent("ReadOnly");
        source.setLoginTimeout(SIGN_IN_SECONDS);
        source.setSocketTimeout(SIGN_IN_SECONDS * 1000);
        // The pool replaces a lost session, and its user must hear of the loss.
        source.setConnectRetryCount(0);
        source.setMaxResultBuffer(String.valueOf(bufferBytes));
        source.setEncrypt(String.valueOf(address.tls() != Address.TlsMode.DISABLE));
        boolean verified = address.tls() == Address.TlsMode.VERIFY_CA || address.tls() == Address.TlsMode.VERIFY_FULL;
        source.setTrustServerCertificate(!verified);
        if (verified && address.authority() != null) {
            source.setTrustManagerClass(
                    address.tls() == Address.TlsMode.VERIFY_FULL
                            ? SqlServerAuthority.AndHost.class.getName()
                            : SqlServerAuthority.class.getName());
            source.setTrustManagerConstructorArg(address.authority());
        }
        return source;
    }

    @Override
    public Failure signInFailure(SQLException exception, Address address) {
        String said = String.valueOf(exception.getMessage());
        if (address.instance() != null && said.contains("named instance")) {
            return SignInFailures.of(
                    "The instance \"" + address.instance() + "\" was not found on " + address.host() + ".",
                    "Check db_instance and that SQL Server Browser answers on UDP port 1434, or give db_port in its place.");
        }
        return switch (exception.getErrorCode()) {
            case 18456 -> SignInFailures.wrongPassword(address);
            case 4060 -> SignInFailures.closedDatabase(address);
            default ->
                NetworkFailures.explain(
                                networkCause(said).orElse(exception),
                                address.host(),
                                Objects.requireNonNullElse(address.port(), DEFAULT_PORT))
                        .orElseGet(() -> SignInFailures.other(said));
        };
    }

    /** The driver keeps only the text of what stopped it from reaching the server. */
    private static Optional<Exception> networkCause(String said) {
        if (said.contains("Connection refused")) {
            return Optional.of(new ConnectException());
        }
        if (said.contains("timed out")) {
            return Optional.of(new SocketTimeoutException());
        }
        return said.matches("(?s).*(not known|No such host|name resolution).*")
                ? Optional.of(new UnknownHostException())
                : Optional.empty();
    }

    @Override
    public DatabaseError classify(SQLException exception) {
        String said = String.valueOf(exception.getMessage());
        boolean lost = exception instanceof SQLServerException own
                && (own.getSQLServerError() == null
                        ? said.contains("connection is closed")
                        : own.getSQLServerError().getErrorSeverity() >= FATAL_SEVERITY);
        return lost
                ? DatabaseError.of(SqlErrorKind.UNREACHABLE, "The server ended the connection.")
                : ERRORS.classify(exception, said);
    }

    @Override
    public String sample(Table table, List<Column> columns, int rows, int longestText) {
        String selected = columns.stream()
                .map(column -> (column.type() == ValueType.TEXT ? "CAST(%1$s AS nvarchar(%2$d)) AS %1$s" : "%1$s")
                        .formatted(grammar.identifier(column.name()), longestText))
                .collect(Collectors.joining(", "));
        Long estimate = table.rowEstimate();
        String pages = table.kind() != Table.Kind.TABLE || estimate == null || estimate <= rows * OVERSAMPLING
                ? ""
                : String.format(
                        Locale.ROOT,
                        " TABLESAMPLE SYSTEM (%.8f PERCENT) REPEATABLE (1)",
                        100 * OVERSAMPLING * rows / estimate);
        return "SELECT TOP (" + rows + ") " + selected + " FROM " + grammar.spell(table.name()) + pages;
    }

    @Override
    public List<String> readOnlyLogin(String database, Collection<String> schemas) {
        return Stream.concat(
                        Stream.of(
                                "CREATE LOGIN plainquery_reader WITH PASSWORD = 'choose a password';",
                                "USE " + grammar.identifier(database) + ";",
                                "CREATE USER plainquery_reader FOR LOGIN plainquery_reader;",
                                "GRANT SHOWPLAN TO plainquery_reader;"),
                        schemas.stream()
                                .map(schema -> "GRANT SELECT ON SCHEMA::" + grammar.identifier(schema)
                                        + " TO plainquery_reader;"))
                .toList();
    }
}
