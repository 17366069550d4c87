package dev.plainquery.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plainquery.embedded.Loopback;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.RunningProduct;
import dev.plainquery.testing.ScriptedModel;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built command line, as a process. */
class CommandLineTest {

    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final String KITES =
            "CREATE TABLE kite (id int PRIMARY KEY, colour text); INSERT INTO kite VALUES (1, 'red'), (2, 'blue');";

    @TempDir
    Path folder;

    private final Map<String, String> variables = new HashMap<>();
    private Api api;

    private record Ended(int exitCode, String output, String errors) {}

    @Test
    void connectsListsAsksAndChecks() throws Exception {
        useSharedProduct();
        TestDatabase database = TestServers.newDatabase(KITES);
        Path catalog =
                Files.writeString(folder.resolve("catalog.csv"), "table,column,description\nkite,colour,Its cloth\n");

        Ended connected = run(
                database.password() + "\n",
                "connect",
                "--host",
                database.host(),
                "--port",
                String.valueOf(database.port()),
                "--database",
                database.name(),
                "--user",
                database.user(),
                "--password-stdin",
                "--catalog",
                catalog.toString());
        SharedProduct.MODEL.script("SELECT colour FROM kite ORDER BY id");
        Ended asked = run(
                "e\nSELECT max(colour) AS last FROM kite\n\n",
                "ask",
                "Kite colours",
                "-c",
                database.name(),
                "-f",
                "csv",
                "--checkpoint",
                "sql");

        assertThat(connected.output()).as(connected.errors()).contains("with 1 table.", "catalog file: 1.");
        assertThat(run("", "connections", "-f", "csv").output()).contains(database.name() + ",postgres,1,");
        assertThat(asked.output()).as(asked.errors()).isEqualTo("last\nred\n");
        assertThat(asked.exitCode()).isZero();
        assertThat(run("", "doctor").output())
                .contains("ok    Model: scripted-sql", "ok    Connection " + database.name());
        assertThat(run("", "--version").output()).matches("Plainquery \\d+\\.\\d+.*\n");
    }

    @Test
    void stoppingItCancelsItsQuery() throws Exception {
        useSharedProduct();
        String connection = api.connect(TestServers.newDatabase(KITES).connectRequest());
        SharedProduct.MODEL.script(List.of(ScriptedModel.Answer.of("SELECT 1").after(Duration.ofMinutes(1))));

        Process asking = start("ask", "How many kites are there?", "-c", connection);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !SharedProduct.MODEL.sqlPrompts().isEmpty() && errors().contains("Reading"));
        asking.destroy();

        await().atMost(Duration.ofSeconds(30))
                .until(() -> api.get("/queries?connection=" + connection)
                        .text("/queries/0/status")
                        .equals("cancelled"));
    }

    @Test
    void reportsAVerifiedQuestionWhoseResultChanged() throws Exception {
        useSharedProduct();
        String connection = api.connect(TestServers.newDatabase(KITES).connectRequest());
        api.post(
                        "/connections/" + connection + "/knowledge/successful_solutions",
                        Map.of(
                                "question",
                                "How many kites?",
                                "sql_query",
                                "SELECT count(*) FROM kite",
                                "verified",
                                true))
                .requireSuccess();

        SharedProduct.MODEL.script("SELECT count(id) FROM kite");
        Ended same = run("", "eval", "--connection", connection);
        SharedProduct.MODEL.script("SELECT min(id) FROM kite");
        Ended changed = run("", "eval", "--connection", connection);

        assertThat(same.exitCode()).as(same.toString()).isZero();
        assertThat(changed.exitCode()).isEqualTo(1);
        assertThat(changed.output()).contains("changed: How many kites?");
    }

    @Test
    void startsAServerAndADatabaseForASuiteAndLeavesNeitherRunning() throws Exception {
        variables.putAll(SharedProduct.MODEL.settings());
        variables.putAll(Map.of(
                "PLAINQUERY_PORT", String.valueOf(Loopback.freePort()), "PLAINQUERY_EMBEDDINGS_ENABLED", "false"));
        SharedProduct.MODEL.script("SELECT count(*) FROM kite");
        Files.writeString(Files.createDirectory(folder.resolve("databases")).resolve("sky.sql"), KITES);
        Files.writeString(folder.resolve("questions.jsonl"), """
                {"database": "sky", "question": "How many kites are there?", "gold": ["SELECT 2"]}
                {"database": "sky", "question": "How many kites are red?", "gold": ["SELECT 1"]}
                """);

        Ended evaluated = run("", "eval", folder.toString());

        assertThat(evaluated.output()).as(evaluated.errors()).contains("50.0% of the scored questions are right");
        assertThat(Files.readAllLines(folder.resolve("launched")))
                .hasSize(2)
                .allMatch(process -> ProcessHandle.of(Long.parseLong(process)).isEmpty());
    }

    private void useSharedProduct() {
        api = SharedProduct.withModel().api();
        variables.putAll(Map.of("PLAINQUERY_URL", api.url().toString(), "PLAINQUERY_KEY", Api.ADMINISTRATOR_KEY));
    }

    private Ended run(String input, String... arguments) throws IOException, InterruptedException {
        Process process = start(arguments);
        try (OutputStream typed = process.getOutputStream()) {
            typed.write(input.getBytes(StandardCharsets.UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Ended(process.waitFor(), output, errors());
    }

    private String errors() throws IOException {
        return Files.readString(folder.resolve("errors"));
    }

    /** The real launcher might start a build in the middle of this one. */
    private Process start(String... arguments) throws IOException {
        Path checkout = RunningProduct.checkout();
        Path launcher = Files.writeString(folder.resolve("launcher"), """
                #!/bin/sh
                echo $$ >>'%s'
                [ "$1" = run ] && shift
                exec '%s' -XX:TieredStopAtLevel=1 -jar '%s' "$@"
                """.formatted(
                folder.resolve("launched"), JAVA, checkout.resolve("standalone/target/quarkus-app/quarkus-run.jar")));
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
        List<String> command = new ArrayList<>(List.of(
                JAVA,
                "-XX:TieredStopAtLevel=1",
                "-Dplainquery.launcher=" + launcher,
                "-jar",
                checkout.resolve("cli/target/plainquery-cli.jar").toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectError(folder.resolve("errors").toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("PLAINQUERY_"));
        builder.environment().putAll(variables);
        builder.environment().put("PLAINQUERY_HOME", folder.resolve("home").toString());
        return builder.start();
    }
}
