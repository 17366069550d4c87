package dev.plainquery.testing;

import static org.awaitility.Awaitility.await;

import dev.plainquery.embedded.Loopback;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The built product, or one of its services, as a process of its own in a time zone far from UTC. */
public final class RunningProduct implements AutoCloseable {
    private static final Duration LONGEST_START = Duration.ofMinutes(4);

    private final Process process;
    private final Path log = ScratchFolders.create().resolve("output.log");
    private final Api api;

    private RunningProduct(String module, int port, Map<String, String> settings) {
        api = new Api(URI.create("http://" + Loopback.HOST + ":" + port), Api.ADMINISTRATOR_KEY);
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-jar",
                        checkout()
                                .resolve(module + "/target/quarkus-app/quarkus-run.jar")
                                .toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> name.startsWith("PLAINQUERY_"));
        environment.putAll(Map.of(
                // Tests are short, so a quick start counts for more than peak speed. A benchmark sets its own.
                "JDK_JAVA_OPTIONS",
                "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx1g",
                "TZ",
                "Asia/Tokyo",
                "PLAINQUERY_PORT",
                String.valueOf(port),
                "PLAINQUERY_HOST",
                Loopback.HOST,
                "PLAINQUERY_ADMIN_KEY",
                Api.ADMINISTRATOR_KEY,
                "PLAINQUERY_EMBEDDINGS_ENABLED",
                "false",
                "PLAINQUERY_RATE_LIMIT",
                "0"));
        environment.putAll(settings);
        process = ScratchFolders.unchecked(builder::start);
        ScratchFolders.closedAtExit(this);
    }

    /** Standalone mode in a new home, once it is ready. */
    public static RunningProduct standalone(Map<String, String> settings) {
        return standalone(ScratchFolders.create(), settings);
    }

    public static RunningProduct standalone(Path home, Map<String, String> settings) {
        Map<String, String> withHome = new HashMap<>(settings);
        withHome.put("PLAINQUERY_HOME", home.toString());
        return new RunningProduct("standalone", Loopback.freePort(), withHome).awaitReady();
    }

    /** Returns at once, since a service may not be ready until the others have started. */
    static RunningProduct service(String name, int port, Map<String, String> settings) {
        return new RunningProduct(name + "-service", port, settings);
    }

    /** The root of the repository that the working folder lies in. */
    public static Path checkout() {
        return Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
                .filter(folder -> Files.exists(folder.resolve("mvnw")))
                .findFirst()
                .orElseThrow();
    }

    public RunningProduct awaitReady() {
        Instant deadline = Instant.now().plus(LONGEST_START);
        await().forever()
                .pollInterval(Duration.ofMillis(250))
                .until(() ->
                        api.isReady() || !process.isAlive() || Instant.now().isAfter(deadline));
        if (!api.isReady()) {
            throw new IllegalStateException("The process did not become ready:\n" + log());
        }
        return this;
    }

    /** Signed in as the administrator. */
    public Api api() {
        return api;
    }

    public ProcessHandle process() {
        return process.toHandle();
    }

    public String log() {
        return ScratchFolders.unchecked(() -> Files.readString(log));
    }

    /** As kill -9 does. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().completeOnTimeout(process, 60, TimeUnit.SECONDS).join();
        kill();
    }
}
