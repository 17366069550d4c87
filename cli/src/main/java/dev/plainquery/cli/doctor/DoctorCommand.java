package dev.plainquery.cli.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.cli.process.CommandFailure;
import dev.plainquery.cli.process.ExitCodes;
import dev.plainquery.cli.process.Surroundings;
import dev.plainquery.cli.server.Answer;
import dev.plainquery.cli.server.Client;
import dev.plainquery.cli.server.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
        name = "doctor",
        description = "Check the JDK, the disk, the server, the model and each database, and say what to fix.")
public final class DoctorCommand implements Callable<Integer> {

    private static final long GIGABYTE = 1L << 30;

    private final Surroundings surroundings;
    private boolean healthy = true;

    /** Returns what it found, or throws a {@link CommandFailure} that says what to fix. */
    private interface Check {
        String run() throws IOException;
    }

    public DoctorCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        // An older one could not have loaded this class, and the launcher says what to install.
        reportFinding("Java", Runtime.version() + " in " + System.getProperty("java.home"));
        if (surroundings.variable("PLAINQUERY_URL").isEmpty()) {
            check("Home", () -> home(surroundings.home().toAbsolutePath()));
        }
        try {
            checkThrough(new Servers(surroundings).open());
        } catch (CommandFailure fault) {
            reportFault("Server", fault);
        }
        return healthy ? ExitCodes.DONE : ExitCodes.FAILED;
    }

    private void checkThrough(Client client) throws IOException {
        List<String> waiting = client.notReady();
        if (!waiting.isEmpty()) {
            throw new CommandFailure("It is not ready: " + String.join(", ", waiting) + ". Its log has the cause.");
        }
        JsonNode connections = client.get("/connections").path("connections");
        reportFinding("Server", "ready");
        check("Model", () -> model(client.get("/model")));
        for (JsonNode connection : connections) {
            String name = connection.path("name").asText();
            check("Connection " + name, () -> database(client, name));
        }
    }

    private void check(String subject, Check check) throws IOException {
        try {
            reportFinding(subject, check.run());
        } catch (CommandFailure fault) {
            reportFault(subject, fault);
        }
    }

    private void reportFinding(String subject, String finding) {
        surroundings.terminal().print("ok    " + subject + ": " + finding);
    }

    private void reportFault(String subject, CommandFailure fault) {
        healthy = false;
        surroundings.terminal().print("FIX   " + subject + ": " + fault.getMessage());
    }

    private static String home(Path home) throws IOException {
        Path existing = Stream.iterate(home, Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElseThrow();
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            throw new CommandFailure(existing + " is not a folder that you can write to. Set PLAINQUERY_HOME to one.");
        }
        Path secrets = home.resolve("secrets");
        if (Files.exists(secrets)
                && !Collections.disjoint(
                        Files.getPosixFilePermissions(secrets),
                        Set.of(PosixFilePermission.GROUP_EXECUTE, PosixFilePermission.OTHERS_EXECUTE))) {
            throw new CommandFailure("Other users can open " + secrets + ". Run: chmod 700 " + secrets);
        }
        long free = Files.getFileStore(existing).getUsableSpace();
        if (free < GIGABYTE) {
            throw new CommandFailure("Less than 1 GB is free in " + existing + ". Make room, or move PLAINQUERY_HOME.");
        }
        return home + ", with " + free / GIGABYTE + " GB free";
    }

    private static String model(JsonNode state) {
        if (!state.path("configured").asBoolean()) {
            return "none is set, so the rule planner answers";
        }
        if (!state.path("reachable").asBoolean()) {
            throw new CommandFailure(state.at("/error/message").asText("It does not answer.") + " "
                    + state.at("/error/hint").asText("An administrator's key shows why."));
        }
        return state.path("name").asText() + " answers";
    }

    private static String database(Client client, String name) {
        Answer answer = new Answer(client.post(
                "/database/execute-sql", Map.of("connection", name, "sql_query", "SELECT 1", "repair", false)));
        if (answer.status().equals("awaiting_decision")) {
            client.delete("/queries/" + answer.text("/query_id"));
            return "not tried, since its queries need approval";
        }
        if (!answer.succeeded()) {
            throw new CommandFailure((answer.text("/response") + " " + answer.text("/error/hint")).strip());
        }
        return "answers";
    }
}
