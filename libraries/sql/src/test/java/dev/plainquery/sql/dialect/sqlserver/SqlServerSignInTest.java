package dev.plainquery.sql.dialect.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plainquery.sql.dialect.Engine;
import dev.plainquery.sql.dialect.SelfSigned;
import dev.plainquery.sql.dialect.engine.Address;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What can be shown of signing in with no SQL Server. */
class SqlServerSignInTest {
    @Test
    void namesAClosedPort() {
        int port = dev.plainquery.embedded.Loopback.freePort();
        Address address =
                new Address("127.0.0.1", port, null, "shop", "reader", List.of(), Address.TlsMode.PREFER, null);
        Engine engine = new SqlServerEngine();

        assertThatThrownBy(() -> engine.open(address, "secret", 1_000_000))
                .isInstanceOfSatisfying(
                        SQLException.class,
                        refused -> assertThat(
                                        engine.signInFailure(refused, address).message())
                                .contains("refused", String.valueOf(port)));
    }

    @Test
    void aPrivateAuthorityVouchesOnlyForItsOwnHost(@TempDir Path folder) throws Exception {
        SelfSigned own = SelfSigned.forLocalhost(folder.resolve("own.p12"));
        SelfSigned other = SelfSigned.forLocalhost(folder.resolve("other.p12"));

        assertThat(shakesHands(own, "localhost", new SqlServerAuthority.AndHost(own.certificate())))
                .isTrue();
        assertThat(shakesHands(own, "127.0.0.1", new SqlServerAuthority.AndHost(own.certificate())))
                .isFalse();
        assertThat(shakesHands(own, "127.0.0.1", new SqlServerAuthority(own.certificate())))
                .isTrue();
        assertThat(shakesHands(own, "localhost", new SqlServerAuthority(other.certificate())))
                .isFalse();
    }

    /** Layers TLS over a socket, as the driver does. */
    private static boolean shakesHands(SelfSigned identity, String host, TrustManager trust) throws Exception {
        SSLContext client = SSLContext.getInstance("TLS");
        client.init(null, new TrustManager[] {trust}, null);
        try (ServerSocket server = identity.context()
                        .getServerSocketFactory()
                        .createServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ExecutorService accepting = Executors.newVirtualThreadPerTaskExecutor();
                Socket plain = new Socket(server.getInetAddress(), server.getLocalPort());
                SSLSocket secure =
                        (SSLSocket) client.getSocketFactory().createSocket(plain, host, server.getLocalPort(), true)) {
            var unused = accepting.submit(() -> {
                try (Socket accepted = server.accept()) {
                    return accepted.getInputStream().read();
                }
            });
            secure.startHandshake();
            return true;
        } catch (SSLHandshakeException refused) {
            return false;
        }
    }
}
