package dev.plainquery.cli.asking;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.cli.formats.Format;
import dev.plainquery.cli.process.ExitCodes;
import dev.plainquery.cli.process.Surroundings;
import dev.plainquery.cli.process.Terminal;
import dev.plainquery.cli.server.Answer;
import dev.plainquery.cli.server.Client;
import dev.plainquery.cli.server.ExactJson;
import dev.plainquery.cli.server.Servers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ask",
        description = {
            "Ask a question; with none, hold a conversation.",
            "Progress goes to standard error and the answer to standard output. The exit code is 0 when it is answered,"
                    + " 3 when Plainquery asks back, and 1 when it fails."
        })
public final class AskCommand implements Callable<Integer> {

    private static final Set<String> GOODBYES = Set.of("exit", "quit", "/exit", "/quit");

    private final Surroundings surroundings;

    @Parameters(paramLabel = "QUESTION", description = "The question, in plain language.")
    List<String> words = new ArrayList<>();

    @Option(
            names = {"-c", "--connection"},
            paramLabel = "NAME",
            description = "The database to ask. By default, the one you connected last.")
    @Nullable
    String connection;

    @Option(
            names = {"-f", "--format"},
            paramLabel = "FORMAT",
            description = "table (the default), csv or json. The last two print the rows alone.")
    Format format = Format.TABLE;

    @Option(names = "--session", paramLabel = "ID", description = "Go on with an earlier conversation.")
    @Nullable
    String session;

    @Option(names = "--instructions", paramLabel = "TEXT", description = "Hints, such as what a term means.")
    @Nullable
    String instructions;

    @Option(
            names = "--checkpoint",
            split = ",",
            paramLabel = "KIND",
            description = "Stop for your decision at: plan, sql, error.")
    @Nullable
    List<String> checkpoints;

    @Option(names = "--effort", paramLabel = "EFFORT", description = "quick (the default) or thorough.")
    @Nullable
    String effort;

    @Option(names = "--max-rows", paramLabel = "N", description = "The most rows to fetch.")
    @Nullable
    Integer maxRows;

    @Option(names = "--fresh", description = "Do not answer from memory.")
    boolean fresh;

    @Option(names = "--sql-only", description = "Write and check the SQL without running it.")
    boolean sqlOnly;

    public AskCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Asker asker = new Asker(new Servers(surroundings).open(), surroundings);
        AnswerPrinter printer = new AnswerPrinter(surroundings.terminal(), format);
        if (words.isEmpty()) {
            return converse(asker, printer);
        }
        Answer answer = asker.ask(request(String.join(" ", words)));
        int exitCode = printer.print(answer);
        if (exitCode == ExitCodes.NEEDS_CLARIFICATION) {
            surroundings
                    .terminal()
                    .note("To reply: plainquery ask --session " + answer.text("/session_id") + " \"your reply\"");
        }
        return exitCode;
    }

    /** Ends with the last answer's exit code, so that a piped question counts as one asked outright. */
    private int converse(Asker asker, AnswerPrinter printer) {
        Terminal terminal = surroundings.terminal();
        terminal.note("Ask a question, then follow it up. \"/new\" starts afresh, and \"exit\" or Ctrl-D ends.");
        int exitCode = ExitCodes.DONE;
        List<String> choices = List.of();
        while (true) {
            String line = terminal.ask("\n> ").orElse("exit").strip();
            if (GOODBYES.contains(line.toLowerCase(Locale.ROOT))) {
                return exitCode;
            }
            if (line.equals("/new")) {
                session = null;
                choices = List.of();
            } else if (!line.isEmpty()) {
                try {
                    Answer answer = asker.ask(request(chosen(line, choices)));
                    session = answer.text("/session_id");
                    choices = answer.list("/choices").map(JsonNode::asText).toList();
                    exitCode = printer.print(answer);
                } catch (Client.Refused refused) {
                    terminal.note(String.valueOf(refused.getMessage()));
                    exitCode = ExitCodes.FAILED;
                }
            }
        }
    }

    private static String chosen(String line, List<String> choices) {
        return line.matches("[1-9]") && Integer.parseInt(line) <= choices.size()
                ? choices.get(Integer.parseInt(line) - 1)
                : line;
    }

    private ObjectNode request(String question) {
        return ExactJson.MAPPER
                .createObjectNode()
                .put("question", question)
                .put("connection", connection)
                .put("session_id", session)
                .put("instructions", instructions)
                .put("effort", effort)
                .put("max_rows", maxRows)
                .put("fresh", fresh)
                .put("execute", !sqlOnly)
                .putPOJO("checkpoints", checkpoints);
    }
}
