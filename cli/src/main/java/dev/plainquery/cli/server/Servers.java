package dev.plainquery.cli.server;

import dev.plainquery.cli.process.CommandFailure;
import dev.plainquery.cli.process.Surroundings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;

/** Finds the server to talk to, or starts one for the occasion. */
public final class Servers {

    private static final String LOOPBACK = "127.0.0.1";
    private static final int LAST_PORT = 65_535;
    private static final Duration LONGEST_START = Duration.ofMinutes(5);
    private static final long POLL_MILLIS = 100;

    private final Surroundings surroundings;
    private final Optional<String> key;

    public Servers(Surroundings surroundings) {
        this.surroundings = surroundings;
        this.key = surroundings.variable("PLAINQUERY_KEY").or(() -> surroundings.variable("PLAINQUERY_ADMIN_KEY"));
        if (key.filter(secret -> !secret.matches("[ -~]+")).isPresent()) {
            throw new CommandFailure("The key holds characters that no key has. Check PLAINQUERY_KEY.");
        }
    }

    /** A server that is started has the user's own connections and lessons. */
    public Client open() throws IOException, InterruptedException {
        Optional<Client> running = running();
        return running.isPresent() ? running.get() : start(Map.of());
    }

    /** A server that is started has a home of its own, so that nothing is left in the user's. */
    public Client openForScratchWork() throws IOException, InterruptedException {
        Optional<Client> running = running();
        if (running.isPresent()) {
            return running.get();
        }
        Path home = Files.createTempDirectory("plainquery-home-");
        surroundings.cleanups().add(() -> PathUtils.deleteDirectory(home));
        return start(Map.of("PLAINQUERY_HOME", home.toString()));
    }

    private Optional<Client> running() {
        Optional<String> url = surroundings.variable("PLAINQUERY_URL");
        if (url.isPresent()) {
            if (!url.get().matches("https?://[\\w.:\\[\\]-]+(/[\\w./%~-]*)?")) {
                throw new CommandFailure("PLAINQUERY_URL must be an address such as https://plainquery.example.org.");
            }
            return Optional.of(new Client(url.get(), key));
        }
        String port = surroundings.variable("PLAINQUERY_PORT").orElse("8080");
        if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > LAST_PORT) {
            throw new CommandFailure("PLAINQUERY_PORT is \"" + port + "\", which is not a port.");
        }
        int number = Integer.parseInt(port);
        return listens(number) || Launched.launcher().isEmpty() ? Optional.of(local(number)) : Optional.empty();
    }

    private Client start(Map<String, String> home) throws IOException, InterruptedException {
        surroundings
                .terminal()
                .note("No server is running, so one is started for this command."
                        + " \"plainquery run\" keeps one, and saves the wait.");
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Map<String, String> settings = new HashMap<>(home);
        settings.putAll(Map.of(
                "PLAINQUERY_HOST", LOOPBACK, "PLAINQUERY_PORT", String.valueOf(port), "PLAINQUERY_RATE_LIMIT", "0"));
        Launched server = new Launched(surroundings, "run", settings, true);
        Client client = local(port);
        Instant limit = Instant.now().plus(LONGEST_START);
        while (!isReady(client)) {
            if (server.process().waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)
                    || Instant.now().isAfter(limit)) {
                throw server.failure("The server did not start.");
            }
        }
        return client;
    }

    private Client local(int port) {
        return new Client("http://" + LOOPBACK + ":" + port, key);
    }

    private static boolean isReady(Client client) {
        try {
            return client.notReady().isEmpty();
        } catch (CommandFailure notYet) {
            return false;
        }
    }

    private static boolean listens(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }
}
