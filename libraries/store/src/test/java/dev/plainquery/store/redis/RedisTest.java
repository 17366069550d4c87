package dev.plainquery.store.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedisTest {
    private static final String PASSWORD = "test-keys";

    @Test
    void aTrustedCertificateMustNameTheHost(@TempDir Path folder) throws Exception {
        SSLContext usual = SSLContext.getDefault();
        SSLContext trusting = certifiedAs("ip:127.0.0.1", folder.resolve("keys.p12"));
        SSLContext.setDefault(trusting);
        try (ServerSocket server =
                        trusting.getServerSocketFactory().createServerSocket(0, 2, InetAddress.getLoopbackAddress());
                Redis named = new Redis(URI.create("rediss://127.0.0.1:" + server.getLocalPort()));
                Redis other = new Redis(URI.create("rediss://localhost:" + server.getLocalPort()))) {
            Thread.startVirtualThread(() -> answer(server));
            assertThat(named.client().ping()).isEqualTo("PONG");

            Thread.startVirtualThread(() -> answer(server));
            assertThatThrownBy(() -> other.client().ping()).hasStackTraceContaining("No name matching localhost");
        } finally {
            SSLContext.setDefault(usual);
        }
    }

    /** Enough replies for the client's greeting and its ping. */
    private static void answer(ServerSocket server) {
        try (Socket socket = server.accept()) {
            socket.getOutputStream().write("+PONG\r\n".repeat(8).getBytes(StandardCharsets.UTF_8));
            socket.getInputStream().transferTo(OutputStream.nullOutputStream());
        } catch (IOException refused) {
            // The client's side of it is what the test reads.
        }
    }

    private static SSLContext certifiedAs(String name, Path file) throws Exception {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Process process = new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=redis",
                        "-ext",
                        "san=" + name,
                        "-keystore",
                        file.toString(),
                        "-storepass",
                        PASSWORD)
                .start();
        assertThat(process.waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        KeyManagerFactory own = KeyManagerFactory.getInstance("PKIX");
        own.init(keys, PASSWORD.toCharArray());
        TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
        trusted.init(keys);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
        return context;
    }
}
