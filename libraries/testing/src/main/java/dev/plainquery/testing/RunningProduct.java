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

    private RunningProduct(ProcessBuilder command, int port, Map<String, String> settings) {
        api = new Api(URI.create("http://" + Loopback.HOST + ":" + port), Api.ADMINISTRATOR_KEY);
        ProcessBuilder builder = command.redirectErrorStream(true).redirectOutput(log.toFile());
        Map<String, String> environment = builder.environment();
        environment.put("PLAINQUERY_PORT", String.valueOf(port));
        environment.put("PLAINQUERY_HOST", Loopback.HOST);
        environment.put("PLAINQUERY_ADMIN_KEY", Api.ADMINISTRATOR_KEY);
        environment.put("PLAINQUERY_EMBEDDINGS_ENABLED", "false");
        environment.put("PLAINQUERY_RATE_LIMIT", "0");
        environment.putAll(settings);
        process = ScratchFolders.unchecked(builder::start);
        ScratchFolders.closedAtExit(this);
    }

    /** The command that runs a module's application, with none of this machine's settings. */
    public static ProcessBuilder java(String module, String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String jar = checkout()
                .resolve(module + "/target/quarkus-app/quarkus-run.jar")
                .toString();
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(java, "-jar", jar), Stream.of(arguments))
                .toList());
        builder.environment().keySet().removeIf(name -> name.startsWith("PLAINQUERY_"));
        builder.environment().put("TZ", "Asia/Tokyo");
        // Tests are short, so a quick start counts for more than peak speed.
        builder.environment().put("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx1g");
        return builder;
    }

    /** Standalone mode in a new home, once it is ready. */
    public static RunningProduct standalone(Map<String, String> settings) {
        return standalone(ScratchFolders.create(), settings);
    }

    public static RunningProduct standalone(Path home, Map<String, String> settings) {
        Map<String, String> withHome = new HashMap<>(settings);
        withHome.put("PLAINQUERY_HOME", home.toString());
        return new RunningProduct(java("standalone"), Loopback.freePort(), withHome).awaitReady();
    }

    /** As {@link #standalone}, by the launcher and so with the JVM options that users get: for benchmarks. */
    public static RunningProduct launched(Map<String, String> settings) {
        ProcessBuilder command =
                java("standalone").command(checkout().resolve("plainquery").toString(), "run");
        command.environment().remove("JDK_JAVA_OPTIONS");
        command.environment().put("PLAINQUERY_HOME", ScratchFolders.create().toString());
        return new RunningProduct(command, Loopback.freePort(), settings).awaitReady();
    }

    /** Returns at once, since a service may not be ready until the others have started. */
    static RunningProduct service(String name, int port, Map<String, String> settings) {
        return new RunningProduct(java(name + "-service"), port, settings);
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
