package dev.plainquery.system.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.json.Json;
import dev.plainquery.system.SharedProduct;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.ScriptedModel;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.net.http.HttpRequest;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** One case: its database, its connection and its steps in order. */
final class CaseRun {
    private final JsonNode definition;
    private final Api api;
    private final TestDatabase database;
    private final TestDatabase visible;
    private final String path;
    private JsonNode previous = Json.MAPPER.createObjectNode();

    CaseRun(JsonNode definition, Api api) {
        this.definition = definition;
        this.api = api;
        String loaded =
                definition.has("load") ? DataFiles.text(CaseRun.class, "/dev/plainquery/standalone/demo-shop.sql") : "";
        String setup = definition.path("setup").asText();
        database = TestServers.newDatabase(loaded, setup, "ANALYZE");
        visible = definition.has("visible")
                ? TestServers.newDatabase(
                        loaded, setup, definition.path("visible").asText())
                : database;
        Map<String, Object> request = database.connectRequest();
        definition.path("connect").forEachEntry(request::put);
        path = "/connections/" + api.connect(request);
        if (definition.has("policy")) {
            api.put(path + "/policies/restricted", definition.path("policy")).requireSuccess();
        }
    }

    Stream<DynamicTest> tests() {
        List<DynamicTest> tests = new ArrayList<>();
        steps().forEach(step ->
                tests.add(dynamicTest(step.path("ask").asText(step.path("sql").asText("prepare")), () -> run(step))));
        if (definition.has("holds")) {
            String fact = definition.path("holds").asText();
            tests.add(dynamicTest(fact, () -> assertThat(database.rows(fact)).containsExactly(List.of(true))));
        }
        return tests.stream().onClose(() -> api.delete(path));
    }

    private Stream<JsonNode> steps() {
        return Stream.of(
                        listed("refuse", sql -> unmended(sql).put("status", "failed")),
                        listed("allow", sql -> unmended(sql).set("same_as", sql)),
                        listed(
                                "allow_or_refuse",
                                sql -> unmended(sql).put("or_fails", true).set("same_as", sql)),
                        listed("questions", pair -> asking(pair.get(0)).set("same_as", pair.get(1))),
                        listed("declines", question -> asking(question).put("status", "needs_clarification")),
                        listed("step", step -> step))
                .flatMap(steps -> steps);
    }

    private Stream<JsonNode> listed(String key, Function<JsonNode, JsonNode> toStep) {
        return definition.path(key).valueStream().map(toStep);
    }

    private static ObjectNode unmended(JsonNode sql) {
        return Json.MAPPER.createObjectNode().put("sql", sql.asText()).put("repair", false);
    }

    private static ObjectNode asking(JsonNode question) {
        return Json.MAPPER.createObjectNode().put("ask", question.asText());
    }

    private void run(JsonNode step) throws SQLException {
        prepare(step);
        SharedProduct.MODEL.script(
                step.path("replies").valueStream().map(CaseRun::answer).toList());
        Api.Response response =
                api.post(step.has("ask") ? "/database/query-and-execute" : "/database/execute-sql", request(step));
        previous = response.json();
        boolean administrator = step.path("as_admin").asBoolean();
        Expectations expectations = new Expectations(step, previous);
        expectations.check(administrator ? database : visible);
        expectations.checkPrompts(SharedProduct.MODEL);
        if (!administrator) {
            expectations.checkLacks(definition.path("secrets"));
        }
    }

    private void prepare(JsonNode step) {
        if (step.has("alter")) {
            database.run(step.path("alter").asText());
        }
        if (step.has("feedback")) {
            api.post("/queries/" + previous.path("query_id").asText() + "/feedback", step.path("feedback"))
                    .requireSuccess();
        }
        if (step.has("glossary")) {
            api.post(path + "/knowledge/glossary", step.path("glossary")).requireSuccess();
        }
        if (step.has("catalog")) {
            api.send(api.request(path + "/catalog")
                            .header("Content-Type", "text/csv")
                            .PUT(HttpRequest.BodyPublishers.ofString(
                                    step.path("catalog").asText())))
                    .requireSuccess();
        }
        if (step.has("after_learning")) {
            await().until(() -> !api.get(path + "/knowledge")
                    .json()
                    .path("successful_solutions")
                    .isEmpty());
            // An acknowledged change makes every replica catch up, with that lesson too.
            String entry = api.post(
                            path + "/knowledge/dialect_learnings", Map.of("written", "caught_up", "advice", "None."))
                    .requireSuccess()
                    .text("/id");
            api.delete(path + "/knowledge/dialect_learnings/" + entry).requireSuccess();
        }
    }

    private ObjectNode request(JsonNode step) {
        ObjectNode request = Json.MAPPER.createObjectNode().put("connection", database.name());
        Map.of("ask", "question", "sql", "sql_query", "repair", "repair", "max_rows", "max_rows")
                .forEach((key, field) -> {
                    if (step.has(key)) {
                        request.set(field, step.get(key));
                    }
                });
        if (step.has("follows")) {
            request.set("session_id", previous.path("session_id"));
        }
        JsonNode attributes = step.has("attributes") ? step.get("attributes") : definition.get("attributes");
        if (attributes != null && !step.has("as_admin")) {
            request.putObject("on_behalf_of")
                    .put("user", "first")
                    .put("role", "restricted")
                    .set("attributes", attributes);
        }
        return request;
    }

    private static ScriptedModel.Answer answer(JsonNode reply) {
        return new ScriptedModel.Answer(
                reply.path("text").asText(reply.asText()),
                reply.path("finish_reason").asText("stop"),
                reply.path("http").asInt(200),
                Duration.ZERO);
    }
}
