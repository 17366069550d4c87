package dev.plainquery.standalone;

import dev.plainquery.embedded.Loopback;
import dev.plainquery.runtime.http.Service;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Where a standalone instance listens: on loopback alone, unless callers must sign in. */
record Listening(InetSocketAddress address, Map<String, String> tlsSettings) {
    private static final int LAST_PORT = 65_535;

    static Listening from(Map<String, String> environment) throws IOException {
        boolean signIn = Stream.of("PLAINQUERY_ADMIN_KEY", "PLAINQUERY_OIDC_ISSUER")
                .anyMatch(name -> !environment.getOrDefault(name, "").isBlank());
        String host = environment.getOrDefault("PLAINQUERY_HOST", signIn ? "0.0.0.0" : Loopback.HOST);
        InetAddress address = InetAddress.getAllByName(host)[0];
        if (!signIn && !address.isLoopbackAddress()) {
            throw new IOException("PLAINQUERY_HOST is " + host
                    + ", which other machines can reach. Set PLAINQUERY_ADMIN_KEY or OIDC as well.");
        }
        String port = environment.getOrDefault("PLAINQUERY_PORT", "8080");
        if (!port.matches("[1-9]\\d{0,4}") || Integer.parseInt(port) > LAST_PORT) {
            throw new IOException(
                    "PLAINQUERY_PORT is \"" + port + "\", and must be a number from 1 to " + LAST_PORT + ".");
        }
        return new Listening(new InetSocketAddress(address, Integer.parseInt(port)), tlsSettings(environment, port));
    }

    private static Map<String, String> tlsSettings(Map<String, String> environment, String port) throws IOException {
        String certificate = environment.getOrDefault("PLAINQUERY_TLS_CERTIFICATE", "");
        String key = environment.getOrDefault("PLAINQUERY_TLS_KEY", "");
        if (certificate.isEmpty() && key.isEmpty()) {
            return Map.of();
        }
        if (!Files.isRegularFile(Path.of(certificate)) || !Files.isRegularFile(Path.of(key))) {
            throw new IOException("PLAINQUERY_TLS_CERTIFICATE and PLAINQUERY_TLS_KEY must each name a PEM file.");
        }
        return Map.of(
                "plainquery.own.certificate", certificate,
                "quarkus.http.ssl.certificate.files", certificate,
                "quarkus.http.ssl.certificate.key-files", key,
                "quarkus.http.ssl-port", port,
                "quarkus.http.insecure-requests", "disabled");
    }

    /** Checked first, to spare the user a start that is bound to fail. */
    void requireFree() throws IOException {
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(address);
        } catch (BindException taken) {
            throw new IOException("Port " + address.getPort() + " cannot be used (" + taken.getMessage()
                    + "). Choose another with PLAINQUERY_PORT.");
        }
    }

    /** The services reach each other at this same process. */
    Map<String, String> settings() {
        String host = address.getAddress().getHostAddress();
        String reachable =
                address.getAddress().isAnyLocalAddress() ? Loopback.HOST : host.contains(":") ? "[" + host + "]" : host;
        Map<String, String> settings = new HashMap<>(tlsSettings);
        settings.put("plainquery.host", host);
        String scheme = tlsSettings.isEmpty() ? "http://" : "https://";
        for (Service service : Service.values()) {
            settings.put("plainquery." + service.label() + ".url", scheme + reachable + ":" + address.getPort());
        }
        return settings;
    }
}
