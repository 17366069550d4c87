package dev.plainquery.cli.asking;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.cli.process.Terminal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks the user what to do at a checkpoint. With nobody to ask, the query is rejected. */
final class CheckpointDialogue {

    private static final Map<String, String> REJECT = Map.of("action", "reject");

    private final Terminal terminal;
    private final JsonNode checkpoint;

    CheckpointDialogue(Terminal terminal, JsonNode checkpoint) {
        this.terminal = terminal;
        this.checkpoint = checkpoint;
    }

    void hold(Consumer<Map<String, String>> decide) {
        terminal.note("\n" + checkpoint.path("message").asText());
        if (checkpoint.hasNonNull("sql_query")) {
            terminal.note("\n" + checkpoint.path("sql_query").asText().indent(4));
        }
        Optional<Map<String, String>> decision = Optional.empty();
        while (decision.isEmpty()) {
            decision = read();
        }
        Map<String, String> sent = new HashMap<>(decision.get());
        sent.put("checkpoint_id", checkpoint.path("id").asText());
        decide.accept(sent);
    }

    /** Empty when the user should be asked again. Enter alone approves nothing. */
    private Optional<Map<String, String>> read() {
        Optional<String> reply = terminal.ask("[a]pprove, [c]hange it in words, [e]dit the SQL, or [r]eject? ");
        if (reply.isEmpty()) {
            terminal.note("\nThere is no input to take a decision from.");
            return Optional.of(REJECT);
        }
        return switch (reply.get().strip().toLowerCase(Locale.ROOT)) {
            case "a", "approve", "y", "yes" -> Optional.of(Map.of("action", "approve"));
            case "r", "reject", "n", "no" -> Optional.of(REJECT);
            case "c", "change" ->
                revision("feedback", terminal.ask("What should change? ").orElse(""));
            case "e", "edit" -> revision("sql_query", readSql());
            default -> Optional.empty();
        };
    }

    private String readSql() {
        terminal.note("Type the SQL, and end with an empty line.");
        return Stream.generate(() -> terminal.ask("sql> ").orElse(""))
                .takeWhile(line -> !line.isBlank())
                .collect(Collectors.joining("\n"));
    }

    private static Optional<Map<String, String>> revision(String field, String text) {
        return text.isBlank() ? Optional.empty() : Optional.of(Map.of("action", "revise", field, text));
    }
}
