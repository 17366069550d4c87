package dev.plainquery.sql.dialect.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a database is, and which part of it to read.
 *
 * @param port null for the database's own default
 * @param instance a named instance, on servers that have them
 * @param schemas empty for all that the login may read
 * @param authority the PEM certificates to trust in place of the JDK's own
 */
public record Address(
        String host,
        @Nullable Integer port,
        @Nullable String instance,
        String database,
        String user,
        List<String> schemas,
        TlsMode tls,
        @Nullable String authority) {

    public enum TlsMode {
        DISABLE,
        /** Encrypted if the server offers it. */
        PREFER,
        /** Encrypted, whatever certificate the server shows. */
        REQUIRE,
        /** The certificate must come from a trusted authority. */
        VERIFY_CA,
        /** The certificate must also name the host. */
        VERIFY_FULL
    }

    /** Every schema, encrypted if the server offers it. */
    public static Address of(String host, int port, String database, String user) {
        return new Address(host, port, null, database, user, List.of(), TlsMode.PREFER, null);
    }

    /** The host as a URL spells it. */
    public String urlHost() {
        return host.contains(":") ? "[" + host + "]" : host;
    }
}
