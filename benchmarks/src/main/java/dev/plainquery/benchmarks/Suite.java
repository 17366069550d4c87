package dev.plainquery.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A folder of questions and their databases, laid out as {@code plainquery eval} takes it. */
public record Suite(Path folder) {
    public static List<Suite> in(Path corpora, String... names) {
        return Stream.of(names).map(corpora::resolve).map(Suite::new).toList();
    }

    public List<JsonNode> questions() {
        return read("questions.jsonl")
                .lines()
                .map(line -> Json.read(line, JsonNode.class))
                .toList();
    }

    /** The script that loads one of its databases into PostgreSQL. */
    public String script(String database) {
        return read("databases/" + database + ".sql");
    }

    private String read(String file) {
        try {
            return Files.readString(folder.resolve(file));
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }
}
