package dev.plainquery.executor.connections;

import static dev.plainquery.executor.connections.SettingsEdit.invalid;

import dev.plainquery.executor.database.Credentials;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.Address.TlsMode;
import dev.plainquery.sql.dialect.engine.TrustedAuthorities;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of a request to connect, other than its settings. Each is checked before it comes near a driver. */
record ConnectRequest(
        @Nullable String name,
        @Nullable String dbType,
        @Nullable String dbHost,
        @Nullable String dbPort,
        @Nullable String dbInstance,
        @Nullable String dbName,
        @Nullable String dbUser,
        @Nullable String dbPassword,
        @Nullable List<@Nullable String> schemas,
        @Nullable String tlsMode,
        @Nullable String tlsCa,
        @Nullable String csvFileBase64) {

    private static final Pattern HOST = Pattern.compile(
            "([A-Za-z0-9_][A-Za-z0-9._-]{0,252})(?:\\\\(.+))?|\\[?([0-9A-Fa-f.]*:[0-9A-Fa-f.]*:[0-9A-Fa-f:.]{0,40})]?");
    private static final Pattern INSTANCE = Pattern.compile("[A-Za-z0-9_$#]{1,128}");
    private static final Pattern PLAIN_TEXT = Pattern.compile("\\P{Cc}{1,128}");
    private static final Pattern PATH_SEGMENT = Pattern.compile("(?!\\.\\.?$)[^\\p{Cc}/\\\\]{1,128}");
    private static final int LONGEST_PASSWORD = 8192;
    private static final int HIGHEST_PORT = 65_535;

    String connectionName() {
        String chosen = given(name).orElseGet(() -> required("db_name", dbName));
        if (!PATH_SEGMENT.matcher(chosen).matches()) {
            throw invalid("name", "must have 1 to 128 characters and no slash; it is db_name unless it is given");
        }
        return chosen;
    }

    Credentials credentials() {
        String type = Dialects.of(required("db_type", dbType).toLowerCase(Locale.ROOT))
                .type();
        Matcher host = HOST.matcher(given(dbHost).orElse(""));
        if (!host.matches()) {
            throw invalid("db_host", "must be a host name or an IP address, with no URL or port around it");
        }
        String instance = given(dbInstance).orElse(host.group(2));
        if (instance != null && !INSTANCE.matcher(instance).matches()) {
            throw invalid("db_instance", "must be the name of an instance");
        }
        String password = Objects.toString(dbPassword, "");
        if (password.length() > LONGEST_PASSWORD || password.indexOf('\0') >= 0) {
            throw invalid("db_password", "must have at most " + LONGEST_PASSWORD + " characters, and no NUL");
        }
        List<String> chosenSchemas = schemas == null
                ? List.of()
                : schemas.stream()
                        .map(schema -> required("schemas", schema))
                        .distinct()
                        .toList();
        return new Credentials(
                type,
                new Address(
                        host.group(host.group(1) == null ? 3 : 1),
                        port(),
                        instance,
                        required("db_name", dbName),
                        required("db_user", dbUser),
                        chosenSchemas,
                        tls(),
                        authority()),
                password);
    }

    Optional<byte[]> catalogFile() {
        try {
            return given(csvFileBase64).map(Base64.getDecoder()::decode);
        } catch (IllegalArgumentException exception) {
            throw invalid("csv_file_base64", "must be Base64");
        }
    }

    private @Nullable Integer port() {
        Integer port = given(dbPort)
                .map(text -> text.matches("[0-9]{1,5}") ? Integer.parseInt(text) : 0)
                .orElse(null);
        if (port != null && (port < 1 || port > HIGHEST_PORT)) {
            throw invalid("db_port", "must be a number from 1 to " + HIGHEST_PORT);
        }
        return port;
    }

    private TlsMode tls() {
        boolean hasAuthority = given(tlsCa).isPresent();
        String asked =
                given(tlsMode).orElse(hasAuthority ? "verify_full" : "prefer").replace('-', '_');
        TlsMode mode = Stream.of(TlsMode.values())
                .filter(known -> known.name().equalsIgnoreCase(asked))
                .findFirst()
                .orElseThrow(() -> invalid("tls_mode", "must be disable, prefer, require, verify_ca or verify_full"));
        if (hasAuthority && mode != TlsMode.VERIFY_CA && mode != TlsMode.VERIFY_FULL) {
            throw invalid("tls_ca", "is checked only when tls_mode is verify_ca or verify_full");
        }
        return mode;
    }

    private @Nullable String authority() {
        String pem = given(tlsCa).orElse(null);
        try {
            if (pem != null) {
                TrustedAuthorities.of(pem);
            }
            return pem;
        } catch (GeneralSecurityException | IOException exception) {
            throw invalid("tls_ca", "must hold the text of a certificate in PEM form, not a path to one");
        }
    }

    private static String required(String field, @Nullable String value) {
        return given(value)
                .filter(PLAIN_TEXT.asMatchPredicate())
                .orElseThrow(() -> invalid(field, "is needed, as text of 1 to 128 characters on one line"));
    }

    private static Optional<String> given(@Nullable String value) {
        return Optional.ofNullable(value).map(String::strip).filter(text -> !text.isEmpty());
    }

    @Override
    public String toString() {
        return "a request to connect " + dbName;
    }
}
