package dev.plainquery.cli.evaluation;

import dev.plainquery.cli.server.ExactJson;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** A run's outcomes on disk, a line each, so that a run that was stopped can go on. */
final class Journal {

    private final Path file;

    /** @param identity all that the outcomes depend on: a run that differs in it gets a file of its own */
    Journal(Path folder, Object identity) throws IOException {
        UUID name = UUID.nameUUIDFromBytes(ExactJson.write(identity).getBytes(StandardCharsets.UTF_8));
        this.file = Files.createDirectories(folder).resolve(name + ".jsonl");
    }

    Path file() {
        return file;
    }

    /** By question. A line that a kill cut short is left out, so its question is asked again. */
    Map<String, Outcome> read() throws IOException {
        Map<String, Outcome> outcomes = new LinkedHashMap<>();
        String text = Files.exists(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8) : "";
        for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
            Outcome outcome = ExactJson.MAPPER.readValue(line, Outcome.class);
            outcomes.put(outcome.id(), outcome);
        }
        return outcomes;
    }

    void startWith(List<Outcome> outcomes) throws IOException {
        Files.writeString(file, lines(outcomes));
    }

    void add(List<Outcome> outcomes) throws IOException {
        Files.writeString(file, lines(outcomes), StandardOpenOption.APPEND);
    }

    private static String lines(List<Outcome> outcomes) {
        return outcomes.stream().map(outcome -> ExactJson.write(outcome) + "\n").collect(Collectors.joining());
    }
}
