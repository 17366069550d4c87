package dev.plainquery.sql.dialect.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.plainquery.sql.dialect.Engine;
import dev.plainquery.sql.dialect.SelfSigned;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.Address.TlsMode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a stand-in that speaks TLS and then refuses every password, which shows that the handshake got through. */
class PostgresTlsTest {

    private static final int TLS_REQUEST_BYTES = 8;

    private static ServerSocket server;
    private static String certificate;

    @BeforeAll
    static void startServer(@TempDir Path folder) throws Exception {
        SelfSigned identity = SelfSigned.forLocalhost(folder.resolve("server.p12"));
        certificate = identity.certificate();
        SSLContext context = identity.context();
        server = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
        Thread.startVirtualThread(() -> {
            while (!server.isClosed()) {
                refuseOne(context);
            }
        });
    }

    private static void refuseOne(SSLContext context) {
        try (Socket plain = server.accept()) {
            plain.getInputStream().skipNBytes(TLS_REQUEST_BYTES);
            plain.getOutputStream().write('S');
            Socket encrypted = context.getSocketFactory().createSocket(plain, null, true);
            int length = ByteBuffer.wrap(encrypted.getInputStream().readNBytes(Integer.BYTES))
                    .getInt();
            encrypted.getInputStream().skipNBytes(length - Integer.BYTES);
            byte[] fields = "SFATAL\0C28P01\0Mrefused\0\0".getBytes(StandardCharsets.UTF_8);
            encrypted
                    .getOutputStream()
                    .write(ByteBuffer.allocate(1 + Integer.BYTES + fields.length)
                            .put((byte) 'E')
                            .putInt(Integer.BYTES + fields.length)
                            .put(fields)
                            .array());
        } catch (IOException | BufferUnderflowException hungUp) {
            // A client that does not trust the certificate leaves in the middle.
        }
    }

    @AfterAll
    static void stopServer() throws IOException {
        server.close();
    }

    @Test
    void trustsACertificateAsFarAsTheModeSays() {
        assertThat(failure("127.0.0.1", TlsMode.REQUIRE, null)).contains("password");
        assertThat(failure("127.0.0.1", TlsMode.VERIFY_CA, null)).contains("TLS could not be set up");
        assertThat(failure("127.0.0.1", TlsMode.VERIFY_CA, certificate)).contains("password");
        assertThat(failure("127.0.0.1", TlsMode.VERIFY_FULL, certificate)).contains("hostname");
        assertThat(failure("localhost", TlsMode.VERIFY_FULL, certificate)).contains("password");
    }

    private static String failure(String host, TlsMode mode, String authority) {
        Engine engine = new PostgresEngine();
        Address address = new Address(host, server.getLocalPort(), null, "any", "any", List.of(), mode, authority);
        return engine.signInFailure(
                        catchThrowableOfType(SQLException.class, () -> engine.open(address, "any", 1000)), address)
                .message();
    }
}
