package dev.plainquery.embedded;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import redis.embedded.core.ExecutableProvider;

/** A Redis server on loopback, with a password and an append-only file. */
public final class EmbeddedRedis implements AutoCloseable {
    /** Every key expires, so at the memory limit those that would go soonest make room: results first. */
    private static final String CONFIGURATION = """
            bind %s
            port %d
            requirepass %s
            appendonly yes
            save ""
            maxmemory 1gb
            maxmemory-policy volatile-ttl
            loglevel warning
            """;

    private final int port;
    private final String password;
    private final ChildServer server;

    /**
     * @param password made of URL-safe characters
     */
    public EmbeddedRedis(Path folder, String password) throws IOException, InterruptedException {
        this(folder, password, Loopback.freePort());
    }

    public EmbeddedRedis(Path folder, String password, int port) throws IOException, InterruptedException {
        this.port = port;
        this.password = password;
        Files.writeString(
                Files.createDirectories(folder).resolve("redis.conf"),
                CONFIGURATION.formatted(Loopback.HOST, port, password));
        server = ChildServer.start(
                folder, List.of(program(folder).toAbsolutePath().toString(), "redis.conf"), this::answers);
    }

    /** The machine's own Redis is likely to be newer than the bundled one, and gets security updates. */
    private static Path program(Path folder) throws IOException {
        Path bundled = folder.resolve("redis-server");
        Optional<Path> found = Stream.concat(
                        Pattern.compile(File.pathSeparator)
                                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                                .map(entry -> Path.of(entry, "redis-server")),
                        Stream.of(bundled))
                .filter(Files::isExecutable)
                .findFirst();
        return found.isPresent()
                ? found.get()
                : Files.move(ExecutableProvider.newJarResourceProvider().get().toPath(), bundled);
    }

    /** Redis accepts connections while it still loads its file, and answers a ping only after. */
    private boolean answers() {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(1000);
            socket.getOutputStream()
                    .write(("AUTH " + password + "\r\nPING\r\nQUIT\r\n").getBytes(StandardCharsets.UTF_8));
            return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8).contains("+PONG");
        } catch (IOException notYet) {
            return false;
        }
    }

    public URI url() {
        return URI.create("redis://:%s@%s:%d".formatted(password, Loopback.HOST, port));
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
