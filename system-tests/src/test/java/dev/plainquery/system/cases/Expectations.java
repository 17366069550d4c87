package dev.plainquery.system.cases;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.cli.evaluation.Comparison;
import dev.plainquery.cli.server.Grid;
import dev.plainquery.events.json.Json;
import dev.plainquery.testing.ScriptedModel;
import dev.plainquery.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a step says must hold of its answer. */
record Expectations(JsonNode step, JsonNode answer) {
    void check(TestDatabase oracle) throws SQLException {
        assertThat(answer.has("query_id")).as("%s", answer).isTrue();
        Stream.of("status", "intent", "written_by", "truncated", "row_count")
                .filter(step::has)
                .forEach(key -> assertThat(answer.path(key).asText())
                        .as("%s in %s", key, answer)
                        .isEqualTo(step.path(key).asText()));
        if (step.has("code")) {
            assertThat(answer.at("/error/code").asText())
                    .isEqualTo(step.path("code").asText());
        }
        if (step.has("same_as") && (succeeded() || !step.has("or_fails"))) {
            Grid gold = rowsOf(step.path("same_as").asText(), oracle);
            assertThat(succeeded() && Comparison.sameRows(rows(), gold, step.has("ordered")))
                    .as("%s%nhas the rows %s", answer, gold.rows())
                    .isTrue();
        }
        if (step.has("data")) {
            assertThat(answer.path("data"))
                    .isEqualTo(Json.read(step.path("data").asText(), JsonNode.class));
        }
        step.path("summary")
                .forEachEntry((key, value) -> assertThat(
                                answer.path("summary").path(key).decimalValue())
                        .isEqualByComparingTo(value.decimalValue()));
        if (step.has("warns")) {
            List<String> codes = answer.path("warnings").findValuesAsText("code");
            assertThat(succeeded()).as("%s", answer).isTrue();
            assertThat(codes.containsAll(texts(step.path("warns")))
                            && codes.isEmpty() == step.path("warns").isEmpty())
                    .as("%s", answer)
                    .isTrue();
        }
        checkLacks(step.path("answer_lacks"));
    }

    void checkLacks(JsonNode secrets) {
        texts(secrets).forEach(secret -> assertThat(answer.toString()).doesNotContain(secret));
    }

    void checkPrompts(ScriptedModel model) {
        String prompts = String.join("\n", model.sqlPrompts()) + String.join("\n", model.chatPrompts());
        assertThat(model.sqlPrompts())
                .hasSizeLessThanOrEqualTo(step.path("most_sql_calls").asInt(Integer.MAX_VALUE))
                .allSatisfy(prompt -> assertThat(prompt)
                        .hasSizeLessThanOrEqualTo(
                                step.path("most_prompt_characters").asInt(Integer.MAX_VALUE)));
        texts(step.path("prompt_has")).forEach(text -> assertThat(prompts).contains(text));
        texts(step.path("prompt_lacks")).forEach(text -> assertThat(prompts).doesNotContain(text));
    }

    private boolean succeeded() {
        return answer.path("status").asText().equals("success") && answer.has("columns");
    }

    private Grid rows() {
        List<String> columns = texts(answer.path("columns"));
        return new Grid(
                columns,
                answer.path("data")
                        .valueStream()
                        .map(row -> columns.stream().map(row::path).toList())
                        .toList());
    }

    /** As the database itself writes them in JSON, so that the product has no part in the right answer. */
    private static Grid rowsOf(String query, TestDatabase oracle) throws SQLException {
        try (Connection connection = oracle.connect();
                var statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            int width = statement.executeQuery(query).getMetaData().getColumnCount();
            List<String> columns =
                    IntStream.range(0, width).mapToObj(column -> "c" + column).toList();
            String asArrays = "SELECT json_build_array(%1$s)::text FROM (%2$s\n) gold (%1$s)"
                    .formatted(String.join(", ", columns), query);
            return new Grid(
                    columns,
                    oracle.rows(asArrays).stream()
                            .map(row -> Json.read((String) row.getFirst(), JsonNode.class)
                                    .valueStream()
                                    .toList())
                            .toList());
        }
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }
}
