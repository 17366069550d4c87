package dev.plainquery.sql.dialect.mysql;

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
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.Driver;

final class MysqlEngine implements Engine {
    private static final int DEFAULT_PORT = 3306;
    private static final int SIGN_IN_MILLISECONDS = 10_000;
    private static final String CERTIFICATE_START = "-----BEGIN CERTIFICATE-----";
    private static final int UNKNOWN_TIME_ZONE = 1298;
    private static final NumberedErrors ERRORS = new NumberedErrors(
            MysqlEngine.class, Pattern.compile("(?:Table '[^.']*\\.|FUNCTION [^. ]*\\.|')((?<=')[^']*|[^' ]+)"));

    private final Grammar grammar = new MysqlGrammar();

    @Override
    public Session open(Address address, String password, long bufferBytes) throws SQLException {
        if (address.instance() != null) {
            throw new SQLException("MySQL has no named instances; leave db_instance out.");
        }
        try {
            return MysqlSession.over(Driver.connect(configuration(address, password, address.tls())), address);
        } catch (SQLException exception) {
            // The driver has no mode that takes TLS only where it is offered.
            if (address.tls() != Address.TlsMode.PREFER || !said(exception).contains("ssl not enabled in the server")) {
                throw exception;
            }
            return MysqlSession.over(
                    Driver.connect(configuration(address, password, Address.TlsMode.DISABLE)), address);
        }
    }

    private static Configuration configuration(Address address, String password, Address.TlsMode tls)
            throws SQLException {
        Properties properties = new Properties();
        properties.put("database", address.database());
        properties.put("user", address.user());
        properties.put("password", password);
        properties.put("connectTimeout", String.valueOf(SIGN_IN_MILLISECONDS / 2));
        properties.put("socketTimeout", String.valueOf(SIGN_IN_MILLISECONDS));
        properties.put("autocommit", "false");
        properties.put("allowMultiQueries", "false");
        // A server may answer any query by asking for a file of this host.
        properties.put("allowLocalInfile", "false");
        // The others would sign in with this host's identity, or send the password as it is.
        properties.put("restrictedAuth", "mysql_native_password,caching_sha2_password,client_ed25519,parsec");
        properties.put("allowPublicKeyRetrieval", String.valueOf(tls == Address.TlsMode.DISABLE));
        properties.put("yearIsDateType", "false");
        properties.put("fallbackToSystemKeyStore", "false");
        properties.put(
                "sslMode",
                switch (tls) {
                    case DISABLE -> "disable";
                    case PREFER, REQUIRE -> "trust";
                    case VERIFY_CA -> "verify-ca";
                    case VERIFY_FULL -> "verify-full";
                });
        if (address.authority() != null) {
            properties.put("serverSslCert", certificates(address.authority()));
        }
        return Configuration.parse("jdbc:mariadb://" + address.urlHost() + ":" + port(address), properties);
    }

    /** The driver takes text that begins in any other way for a file or a URL to read. */
    private static String certificates(String pem) throws SQLException {
        if (!pem.contains(CERTIFICATE_START)) {
            throw new SQLException("tls_ca holds no PEM certificate.");
        }
        return pem.substring(pem.indexOf(CERTIFICATE_START));
    }

    private static int port(Address address) {
        return Objects.requireNonNullElse(address.port(), DEFAULT_PORT);
    }

    @Override
    public Failure signInFailure(SQLException exception, Address address) {
        return switch (exception.getErrorCode()) {
            case 1045, 1698 -> SignInFailures.wrongPassword(address);
            case 1044, 1049, 1102 -> SignInFailures.closedDatabase(address);
            default ->
                NetworkFailures.explain(exception, address.host(), port(address))
                        .orElseGet(() -> SignInFailures.other(said(exception)));
        };
    }

    @Override
    public DatabaseError classify(SQLException exception) {
        if (exception.getErrorCode() == UNKNOWN_TIME_ZONE) {
            return new DatabaseError(
                    SqlErrorKind.PERMISSION,
                    "The server does not know the connection's time zone.",
                    "Load its time zone tables with mysql_tzinfo_to_sql, or set the connection's time_zone to an offset.",
                    List.of(),
                    false);
        }
        return ERRORS.classify(exception, said(exception));
    }

    private static String said(SQLException exception) {
        return String.valueOf(exception.getMessage()).replaceFirst("^\\(conn=-?\\d+\\) ", "");
    }

    /** The first rows: there is no cheap way to read some from all over a table. */
    @Override
    public String sample(Table table, List<Column> columns, int rows, int longestText) {
        return columns.stream()
                        .map(column -> (column.type() == ValueType.TEXT ? "LEFT(%1$s, %2$d) AS %1$s" : "%1$s")
                                .formatted(grammar.identifier(column.name()), longestText))
                        .collect(Collectors.joining(", ", "SELECT ", " FROM "))
                + grammar.spell(table.name()) + " LIMIT " + rows;
    }

    @Override
    public List<String> readOnlyLogin(String database, Collection<String> schemas) {
        // In a grant, an underscore or a percent sign in a database's name is a wildcard.
        Stream<String> grants = Stream.concat(Stream.of(database), schemas.stream())
                .distinct()
                .map(schema -> "GRANT SELECT ON " + grammar.identifier(schema.replaceAll("[_%]", "\\\\$0"))
                        + ".* TO plainquery_reader;");
        return Stream.concat(Stream.of("CREATE USER plainquery_reader IDENTIFIED BY 'choose a password';"), grants)
                .toList();
    }
}
