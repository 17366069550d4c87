package dev.plainquery.cli.evaluation;

import dev.plainquery.cli.evaluation.Outcome.Verdict;
import dev.plainquery.cli.formats.Format;
import dev.plainquery.cli.process.CommandFailure;
import dev.plainquery.cli.process.ExitCodes;
import dev.plainquery.cli.process.Surroundings;
import dev.plainquery.cli.process.Terminal;
import dev.plainquery.cli.server.Client;
import dev.plainquery.cli.server.Servers;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "eval",
        description = {
            "Measure accuracy, model calls, tokens and time on a suite of questions.",
            "With --connection and no suite, ask that connection's verified questions afresh, and fail if any result"
                    + " changed. A run that was stopped goes on where it was."
        })
public final class EvalCommand implements Callable<Integer> {

    private final Surroundings surroundings;

    @Parameters(
            arity = "0..1",
            paramLabel = "SUITE_DIR",
            description = "A folder with questions.jsonl, and perhaps databases/ and catalogs/.")
    @Nullable
    Path suite;

    @Option(
            names = {"-c", "--connection"},
            paramLabel = "NAME",
            description = "Ask every question of this connection.")
    @Nullable
    String connection;

    @Option(
            names = "--postgres",
            paramLabel = "URL",
            description =
                    "Load the suite's databases into postgres://user@host:port, with PGPASSWORD. By default a scratch server is started.")
    @Nullable
    URI postgres;

    @Option(names = "--every", paramLabel = "N", description = "Take only every Nth question or conversation.")
    int every = 1;

    @Option(names = "--effort", paramLabel = "EFFORT", description = "quick (the default) or thorough.")
    @Nullable
    String effort;

    @Option(names = "--from-memory", description = "Let questions be answered from memory.")
    boolean fromMemory;

    @Option(names = "--max-rows", paramLabel = "N", description = "The most rows to compare; 10000 by default.")
    int maxRows = 10_000;

    @Option(
            names = "--least-right",
            paramLabel = "SHARE",
            description = "Fail unless this share is right, from 0 to 1.")
    double leastRight;

    @Option(names = "--restart", description = "Do not go on from an unfinished run.")
    boolean restart;

    @Option(
            names = {"-f", "--format"},
            paramLabel = "FORMAT",
            description = "table (the default), csv or json.")
    Format format = Format.TABLE;

    public EvalCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (every < 1) {
            throw new CommandFailure("--every must be 1 or more.");
        }
        if (suite != null) {
            return evaluateSuite(suite);
        }
        if (connection == null) {
            throw new CommandFailure(
                    "Give a suite's folder, or --connection to check a connection's verified questions.");
        }
        Client client = new Servers(surroundings).open();
        List<Question> verified = Suites.verifiedOn(client, connection);
        if (verified.isEmpty()) {
            throw new CommandFailure(connection + " has no verified questions yet. Mark some answers as right first.");
        }
        return listChanges(evaluate(client, verified, database -> database));
    }

    private int evaluateSuite(Path folder) throws IOException, InterruptedException {
        List<Question> questions = Suites.inFolder(folder, connection);
        if (questions.isEmpty()) {
            throw new CommandFailure("The suite holds no questions.");
        }
        Servers servers = new Servers(surroundings);
        Report report;
        if (connection == null && Files.isDirectory(folder.resolve("databases"))) {
            Postgres server = postgres == null
                    ? Postgres.scratch(surroundings)
                    : new Postgres(postgres, surroundings.variables().getOrDefault("PGPASSWORD", ""));
            Client client = servers.openForScratchWork();
            report =
                    evaluate(client, questions, new SuiteDatabases(folder, server, client, surroundings)::connectionTo);
        } else {
            report = evaluate(servers.open(), questions, database -> database);
        }
        return report.count(Verdict.POSTPONED) == 0 && report.shareRight() >= leastRight
                ? ExitCodes.DONE
                : ExitCodes.FAILED;
    }

    private Report evaluate(Client client, List<Question> questions, Run.Connections connections)
            throws IOException, InterruptedException {
        List<List<Question>> all = Suites.conversations(questions);
        List<List<Question>> taken = IntStream.range(0, all.size())
                .filter(index -> index % every == 0)
                .mapToObj(all::get)
                .toList();
        Examiner.Options options = new Examiner.Options(effort, !fromMemory, maxRows);
        String model = client.get("/model").path("name").asText("none");

        Journal journal = new Journal(
                surroundings.home().resolve("evaluations"),
                List.of(
                        taken,
                        options,
                        model,
                        surroundings.variable("PLAINQUERY_URL").orElse("")));
        Terminal terminal = surroundings.terminal();
        Report report = new Run(new Examiner(client, options), journal, terminal).through(taken, connections, !restart);
        terminal.note("");
        terminal.print(format.of(report.byCategory()));
        say("\n" + report.summary() + " Model: " + model + ".");
        terminal.note("Each question's outcome is in " + journal.file());
        if (report.count(Verdict.POSTPONED) > 0) {
            terminal.note("A service was unavailable for " + report.count(Verdict.POSTPONED)
                    + " of the questions. Run this again to ask those alone.");
        }
        return report;
    }

    private int listChanges(Report report) {
        List<Outcome> changed = report.outcomes().stream()
                .filter(outcome -> outcome.verdict() != Verdict.RIGHT)
                .toList();
        for (Outcome outcome : changed) {
            String title = outcome.verdict() == Verdict.WRONG
                    ? "changed"
                    : outcome.verdict().label();
            say("\n" + title + ": " + outcome.question() + "\n"
                    + outcome.detail().indent(4).stripTrailing());
        }
        return changed.isEmpty() ? ExitCodes.DONE : ExitCodes.FAILED;
    }

    private void say(String text) {
        if (format == Format.TABLE) {
            surroundings.terminal().print(text);
        } else {
            surroundings.terminal().note(text);
        }
    }
}
