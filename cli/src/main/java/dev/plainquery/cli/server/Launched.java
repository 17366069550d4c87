package dev.plainquery.cli.server;

import dev.plainquery.cli.process.CommandFailure;
import dev.plainquery.cli.process.Surroundings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** A process of the launcher's, which is stopped when the command ends. */
public final class Launched {

    private static final Duration LONGEST_STOP = Duration.ofSeconds(60);
    private static final int LOG_LINES_SHOWN = 15;

    private final Process process;
    private final Path log;

    /** @param logOutput false to read its standard output from {@link #process} */
    public Launched(Surroundings surroundings, String command, Map<String, String> settings, boolean logOutput)
            throws IOException {
        log = Files.createTempFile("plainquery-", ".log");
        surroundings.cleanups().add(() -> Files.deleteIfExists(log));
        ProcessBuilder builder = new ProcessBuilder(
                launcher().orElseThrow(() -> new CommandFailure("Run this command through the plainquery launcher.")),
                command);
        builder.environment().putAll(surroundings.variables());
        builder.environment().putAll(settings);
        builder.redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.redirectOutput(logOutput ? builder.redirectError() : ProcessBuilder.Redirect.PIPE);
        process = builder.start();
        surroundings.cleanups().add(this::stop);
    }

    static Optional<String> launcher() {
        return Optional.ofNullable(System.getProperty("plainquery.launcher"));
    }

    public Process process() {
        return process;
    }

    /** With the end of its log, which names the cause. */
    public CommandFailure failure(String message) throws IOException {
        List<String> lines = new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
                .lines()
                .toList();
        return new CommandFailure(message + "\n"
                + String.join("\n", lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size())));
    }

    private void stop() throws InterruptedException {
        process.destroy();
        if (!process.waitFor(LONGEST_STOP.toSeconds(), TimeUnit.SECONDS)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }
}
