package dev.plainquery.cli.evaluation;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.cli.process.CommandFailure;
import dev.plainquery.cli.server.Client;
import dev.plainquery.cli.server.ExactJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the questions to evaluate. */
final class Suites {

    private Suites() {}

    /** @param connection when given, every question is asked of it */
    static List<Question> inFolder(Path folder, @Nullable String connection) throws IOException {
        Path file = folder.resolve("questions.jsonl");
        List<String> lines = Files.readAllLines(file);
        Map<String, Question> byId = new LinkedHashMap<>();
        for (int index = 0; index < lines.size(); index++) {
            if (!lines.get(index).isBlank()) {
                String place = "Line " + (index + 1) + " of " + file;
                Question question = read(lines.get(index), place, "line-" + (index + 1), connection);
                if (byId.put(question.id(), question) != null) {
                    throw new CommandFailure(place + " repeats the id " + question.id() + ".");
                }
            }
        }
        return List.copyOf(byId.values());
    }

    /** The solutions that someone confirmed, each with its own SQL as the gold. */
    static List<Question> verifiedOn(Client client, String connection) {
        return client.get(Client.connectionPath(connection) + "/knowledge")
                .path("successful_solutions")
                .valueStream()
                .filter(solution -> solution.path("verified").asBoolean()
                        && !solution.path("retired").asBoolean())
                .map(solution -> new Question(
                        solution.path("id").asText(),
                        connection,
                        solution.path("question").asText(),
                        solution.path("instructions").textValue(),
                        List.of(solution.path("sql_query").asText()),
                        false,
                        solution.path("problem").asText("other"),
                        solution.path("id").asText(),
                        1))
                .toList();
    }

    /** In the order of their databases, so that each is loaded once; each conversation in the order of its turns. */
    static List<List<Question>> conversations(List<Question> questions) {
        return questions.stream()
                .collect(Collectors.groupingBy(
                        question -> List.of(question.database(), question.conversation()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(turns -> turns.stream()
                        .sorted(Comparator.comparingInt(Question::turn))
                        .toList())
                .sorted(Comparator.comparing(turns -> turns.getFirst().database()))
                .toList();
    }

    private static Question read(String line, String place, String defaultId, @Nullable String connection) {
        JsonNode entry;
        try {
            entry = ExactJson.MAPPER.readTree(line.replace("\uFEFF", ""));
        } catch (JsonProcessingException malformed) {
            throw new CommandFailure(place + " is not JSON.", malformed);
        }
        JsonNode gold = entry.path("gold");
        List<String> golds = (gold.isArray() ? gold.valueStream() : Stream.of(gold))
                .map(query -> required(query, place, "gold"))
                .toList();
        if (golds.isEmpty()) {
            throw new CommandFailure(place + " has no \"gold\".");
        }
        String id = entry.path("id").asText(defaultId);
        return new Question(
                id,
                connection == null ? required(entry.path("database"), place, "database") : connection,
                required(entry.path("question"), place, "question"),
                entry.path("instructions").textValue(),
                golds,
                entry.path("ordered").asBoolean(),
                entry.path("category").asText("other"),
                entry.hasNonNull("conversation")
                        ? "conversation " + entry.path("conversation").asText()
                        : id,
                entry.path("turn").asInt());
    }

    private static String required(JsonNode value, String place, String field) {
        if (!value.isTextual() || value.asText().isBlank()) {
            throw new CommandFailure(place + " has no \"" + field + "\".");
        }
        return value.asText();
    }
}
