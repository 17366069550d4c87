package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.sql.dialect.Engine;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.DatabaseError;
import dev.plainquery.sql.dialect.engine.NetworkFailures;
import dev.plainquery.sql.dialect.engine.Session;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.ssl.DefaultJavaSSLFactory;
import org.postgresql.ssl.NonValidatingFactory;
import org.postgresql.ssl.WrappedFactory;

final class PostgresEngine implements Engine {
    private static final int DEFAULT_PORT = 5432;
    private static final int SIGN_IN_SECONDS = 10;

    /** Estimates err, and pages differ in how full they are, so a sample of pages aims higher than it needs. */
    private static final double OVERSAMPLING = 1.2;

    private final Driver driver = new Driver();
    private final Grammar grammar = new PostgresGrammar();

    @Override
    public Session open(Address address, String password, long bufferBytes) throws SQLException {
        if (address.instance() != null) {
            throw new SQLException("PostgreSQL has no named instances; leave db_instance out.");
        }
        Properties properties = new Properties();
        PGProperty.USER.set(properties, address.user());
        PGProperty.PASSWORD.set(properties, password);
        PGProperty.APPLICATION_NAME.set(properties, "Plainquery");
        PGProperty.CONNECT_TIMEOUT.set(properties, SIGN_IN_SECONDS / 2);
        PGProperty.SOCKET_TIMEOUT.set(properties, SIGN_IN_SECONDS);
        PGProperty.TCP_KEEP_ALIVE.set(properties, true);
        // Kerberos would sign in with this host's identity, in place of the password that was given.
        PGProperty.GSS_ENC_MODE.set(properties, "disable");
        PGProperty.JAAS_LOGIN.set(properties, false);
        // No named statements, for PgBouncer; and values come as the server's own text, which keeps every digit.
        PGProperty.PREPARE_THRESHOLD.set(properties, 0);
        PGProperty.BINARY_TRANSFER.set(properties, false);
        PGProperty.MAX_RESULT_BUFFER.set(properties, String.valueOf(bufferBytes));
        PGProperty.SSL_MODE.set(
                properties, address.tls().name().toLowerCase(Locale.ROOT).replace('_', '-'));
        PGProperty.SSL_FACTORY.set(properties, sockets(address).getName());
        PGProperty.SSL_FACTORY_ARG.set(properties, address.authority());
        String url = "jdbc:postgresql://%s:%d/%s"
                .formatted(
                        address.urlHost(),
                        port(address),
                        URLEncoder.encode(address.database(), StandardCharsets.UTF_8));
        return PostgresSession.over(Objects.requireNonNull(driver.connect(url, properties)), bufferBytes);
    }

    /** Never the driver's default, which would present a client certificate from this host's home folder. */
    private static Class<? extends WrappedFactory> sockets(Address address) {
        return switch (address.tls()) {
            case DISABLE, PREFER, REQUIRE -> NonValidatingFactory.class;
            case VERIFY_CA, VERIFY_FULL ->
                address.authority() == null ? DefaultJavaSSLFactory.class : PostgresAuthoritySockets.class;
        };
    }

    private static int port(Address address) {
        return Objects.requireNonNullElse(address.port(), DEFAULT_PORT);
    }

    @Override
    public Failure signInFailure(SQLException exception, Address address) {
        return NetworkFailures.explain(exception, address.host(), port(address))
                .orElseGet(() -> PostgresErrors.signInFailure(exception, address));
    }

    @Override
    public DatabaseError classify(SQLException exception) {
        return PostgresErrors.classify(exception);
    }

    @Override
    public String sample(Table table, List<Column> columns, int rows, int longestText) {
        String selected = columns.stream()
                .map(column -> (column.type() == ValueType.TEXT ? "left(%1$s::text, %2$d) AS %1$s" : "%1$s")
                        .formatted(grammar.identifier(column.name()), longestText))
                .collect(Collectors.joining(", "));
        Long estimate = table.rowEstimate();
        String pages = table.kind() == Table.Kind.VIEW || estimate == null || estimate <= rows * OVERSAMPLING
                ? ""
                : " TABLESAMPLE SYSTEM (%s) REPEATABLE (0)".formatted(100 * OVERSAMPLING * rows / estimate);
        return "SELECT " + selected + " FROM " + grammar.spell(table.name()) + pages + " LIMIT " + rows;
    }

    @Override
    public List<String> readOnlyLogin(String database, Collection<String> schemas) {
        String listed = schemas.stream().map(grammar::identifier).collect(Collectors.joining(", "));
        return List.of(
                "CREATE ROLE plainquery_reader LOGIN PASSWORD 'choose a password';",
                "GRANT CONNECT ON DATABASE " + grammar.identifier(database) + " TO plainquery_reader;",
                "GRANT USAGE ON SCHEMA " + listed + " TO plainquery_reader;",
                "GRANT SELECT ON ALL TABLES IN SCHEMA " + listed + " TO plainquery_reader;",
                "ALTER DEFAULT PRIVILEGES IN SCHEMA " + listed + " GRANT SELECT ON TABLES TO plainquery_reader;");
    }
}
