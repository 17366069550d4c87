package dev.plainquery.embedded;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A server process that never outlives this JVM, however the JVM ends. */
final class ChildServer implements AutoCloseable {
    /**
     * The server is stopped when the JVM's end of standard input closes, which kill -9 also brings about. It gets a
     * process group of its own, so that Ctrl-C reaches the services first and they can finish writing.
     */
    private static final String SUPERVISOR = """
            set -m
            trap '' INT TERM HUP
            "$@" </dev/null &
            server=$!
            echo "$server" >server.pid
            (read -r; kill -INT "$server") &
            wait "$server"
            kill -KILL $!
            """;

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);
    private static final Duration PROBE_INTERVAL = Duration.ofMillis(25);
    private static final int LOG_LINES_SHOWN = 10;

    private final Process supervisor;

    private ChildServer(Process supervisor) {
        this.supervisor = supervisor;
    }

    static ChildServer start(Path folder, List<String> command, BooleanSupplier answers)
            throws IOException, InterruptedException {
        awaitPredecessor(folder.resolve("server.pid"));
        Path log = folder.resolve("server.log");
        Process supervisor = new ProcessBuilder(
                        Stream.concat(Stream.of("bash", "-c", SUPERVISOR, "plainquery-server"), command.stream())
                                .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Instant deadline = Instant.now().plus(LONGEST_WAIT);
        while (!answers.getAsBoolean()) {
            if (supervisor.waitFor(PROBE_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)
                    || Instant.now().isAfter(deadline)) {
                supervisor.getOutputStream().close();
                List<String> lines = Files.readAllLines(log, StandardCharsets.ISO_8859_1);
                throw new IOException("The server in " + folder + " did not start:\n"
                        + String.join("\n", lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size())));
            }
        }
        return new ChildServer(supervisor);
    }

    /** After a kill -9, the last run's server may still be writing its files. */
    private static void awaitPredecessor(Path idFile) throws IOException, InterruptedException {
        String id = Files.exists(idFile) ? Files.readString(idFile).strip() : "";
        if (id.isEmpty()) {
            return;
        }
        // A process that started after the file was written has only inherited the id. Start times are coarse.
        Instant latestStart = Files.getLastModifiedTime(idFile).toInstant().plusSeconds(2);
        Optional<ProcessHandle> predecessor = ProcessHandle.of(Long.parseLong(id))
                .filter(process -> process.info()
                        .startInstant()
                        .filter(latestStart::isAfter)
                        .isPresent());
        Instant deadline = Instant.now().plus(LONGEST_WAIT);
        // One that has ended but was not reaped has no command.
        while (predecessor.flatMap(process -> process.info().command()).isPresent()
                && Instant.now().isBefore(deadline)) {
            Thread.sleep(PROBE_INTERVAL);
        }
    }

    @Override
    public void close() throws IOException {
        supervisor.getOutputStream().close();
        supervisor
                .onExit()
                .completeOnTimeout(supervisor, LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS)
                .join();
    }
}
