package dev.plainquery.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plainquery.events.json.Json;
import dev.plainquery.system.SharedProduct;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.ScriptedModel;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AskingTest {
    private static final Api API = SharedProduct.withModel().api();
    private static final Parcels PARCELS = Parcels.connectedTo(API);

    @Test
    void aStreamTellsTheStepsEndsWithTheAnswerAndResumesAnywhere() {
        SharedProduct.MODEL.script(List.of(
                ScriptedModel.Answer.of("SELECT sum(kg) AS kg FROM parcel").after(Duration.ofMillis(300))));
        Api.Response accepted = API.post("/queries", PARCELS.request("question", "What do all parcels weigh?"));
        String id = accepted.text("/query_id");

        List<ServerEvent> events = ServerEvent.of(API, id, null).toList();

        assertThat(accepted.status()).isEqualTo(202);
        assertThat(accepted.headers().firstValue("Location")).contains("/queries/" + id);
        assertThat(events)
                .extracting(event -> event.data().path("stage").asText())
                .containsSubsequence("received", "think", "research", "design", "execute");
        assertThat(events.getLast().name()).isEqualTo("answer");
        assertThat(events.getLast().data()).isEqualTo(API.get("/queries/" + id).json());
        assertThat(events.getLast().data().at("/data/0/kg").asInt()).isEqualTo(16);
        for (int seen = 1; seen < events.size(); seen++) {
            assertThat(ServerEvent.of(API, id, events.get(seen - 1).id()).map(ServerEvent::data))
                    .containsExactlyElementsOf(
                            events.stream().skip(seen).map(ServerEvent::data).toList());
        }
    }

    @Test
    void aRepeatUnderAnIdempotencyKeyIsTheSameQuery() {
        HttpRequest.Builder request = API.request("/database/execute-sql")
                .header("Idempotency-Key", UUID.randomUUID().toString())
                .POST(HttpRequest.BodyPublishers.ofString(
                        Json.write(PARCELS.request("sql_query", "SELECT count(*) FROM parcel"))));

        assertThat(API.send(request).requireSuccess().json())
                .isEqualTo(API.send(request).json());
    }

    @Test
    void sqlThatWasOnlyWrittenHasNoRowsAndNoExport() {
        SharedProduct.MODEL.script("SELECT max(kg) FROM parcel");
        Api.Response answer =
                API.post("/database/query", PARCELS.request("question", "What does the heaviest parcel weigh?"));

        assertThat(answer.text("/sql_query")).containsIgnoringCase("max(");
        assertThat(answer.json().has("data")).isFalse();
        assertThat(API.get("/queries/" + answer.text("/query_id") + "/export").status())
                .isEqualTo(409);
    }

    @Test
    void anExportGoesBeyondTheRowLimitUnderTheCallersPolicy() {
        Api courier = Parcels.courier(API, 1);
        Api.Response answer = courier.post(
                "/database/execute-sql",
                PARCELS.request("sql_query", "SELECT id FROM parcel ORDER BY id", "max_rows", 1));

        Api.Response export = courier.get("/queries/" + answer.text("/query_id") + "/export?format=csv");

        assertThat(answer.json().get("truncated").asBoolean()).isTrue();
        assertThat(export.body().replace("\uFEFF", "").lines().limit(4))
                .startsWith("id", "1", "2")
                .doesNotContain("3");
        assertThat(export.headers().firstValue("Content-Disposition").orElseThrow())
                .startsWith("attachment");
    }

    @Test
    void anExportThatFailsHalfWayDoesNotArriveAsAFile() {
        String failsLate = "SELECT 1000000 / (200000 - n) AS share FROM generate_series(1, 200000) AS n";
        String id =
                API.execute(PARCELS.connection(), failsLate).requireSuccess().text("/query_id");

        assertThatThrownBy(() -> API.get("/queries/" + id + "/export")).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void clientsThatNeverReadHoldUpNobody() throws IOException {
        String large = "SELECT repeat('x', 8000) AS filler FROM generate_series(1, 1000)";
        String id = API.execute(PARCELS.connection(), large).requireSuccess().text("/query_id");
        List<InputStream> unread = Stream.of("/events", "/export")
                .flatMap(path -> Collections.nCopies(2, API.request("/queries/" + id + path)).stream())
                .map(request -> API.send(request, HttpResponse.BodyHandlers.ofInputStream())
                        .body())
                .toList();

        assertThat(ServerEvent.nextStop(API, id).get("data")).hasSize(1000);
        assertThat(API.execute(PARCELS.connection(), "SELECT count(*) AS n FROM parcel")
                        .text("/data/0/n"))
                .isEqualTo("3");
        for (InputStream stream : unread) {
            stream.close();
        }
    }

    @Test
    void leavingAStreamIsNoFaultAndLeavesTheQueryAlone() {
        String id = API.post("/queries", PARCELS.request("sql_query", "SELECT 1 AS n", "checkpoints", List.of("sql")))
                .text("/query_id");
        assertThat(ServerEvent.nextStop(API, id).get("kind").asText()).isEqualTo("sql");

        API.post("/queries/" + id + "/decision", Map.of("action", "approve")).requireSuccess();

        assertThat(ServerEvent.nextStop(API, id).at("/data/0/n").asInt()).isEqualTo(1);
        assertThat(SharedProduct.withModel().log()).doesNotContain("Uncaught exception");
    }

    @Test
    void aFailureIsAnAnswerWithItsAttempts() {
        Api.Response answer = API.post(
                "/database/execute-sql", PARCELS.request("sql_query", "SELECT colour FROM parcel", "repair", false));

        assertThat(answer.status()).isEqualTo(422);
        assertThat(answer.text("/error/code")).isEqualTo("invalid_sql");
        assertThat(answer.text("/attempts/0/error/message")).contains("colour");
    }

    @Test
    void cancellingStopsTheStatementAndIsInTheHistory() {
        String running =
                "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND state = 'active' AND query LIKE '%4242' || '4242%'";
        String id = API.post(
                        "/queries",
                        PARCELS.request(
                                "sql_query",
                                "SELECT count(*) FROM generate_series(1, 200000) a, generate_series(1, 200000) b WHERE a + b <> 42424242"))
                .text("/query_id");
        await().atMost(Duration.ofSeconds(20))
                .until(() -> !PARCELS.database().rows(running).isEmpty());

        assertThat(API.delete("/queries/" + id).text("/status")).isEqualTo("cancelled");

        // The statement's own limit is 30 seconds.
        await().atMost(Duration.ofSeconds(10))
                .until(() -> PARCELS.database().rows(running).isEmpty());
        await().untilAsserted(() -> assertThat(API.get("/queries?connection=" + PARCELS.connection())
                        .json()
                        .get("queries"))
                .anyMatch(query -> query.get("query_id").asText().equals(id)
                        && query.get("status").asText().equals("cancelled")));
    }

    @Test
    void questionsSentAtOnceInAConversationAreAllKept() {
        SharedProduct.MODEL.script(
                List.of(ScriptedModel.Answer.of("SELECT count(*) FROM parcel").after(Duration.ofMillis(300))));
        String session = UUID.randomUUID().toString();
        List<String> questions = List.of("How many parcels are there?", "What is the number of parcels?");

        List<String> ids = questions.stream()
                .map(question -> API.post("/queries", PARCELS.request("question", question, "session_id", session))
                        .text("/query_id"))
                .toList();
        ids.forEach(id -> ServerEvent.nextStop(API, id));

        assertThat(conversation("history", session).json().get("messages").findValuesAsText("content"))
                .hasSize(4)
                .containsAll(questions);
        Api.Response statistics = conversation("stats", session);
        assertThat(statistics.text("/intent_breakdown/sql_query")).isEqualTo("2");
        assertThat(statistics.json().at("/memory_usage/utilization_percent").asInt())
                .isEqualTo(40);
    }

    @Test
    void aConversationIsExportedClearedImportedAndFollowedUp() {
        SharedProduct.MODEL.script("SELECT sum(kg) FROM parcel WHERE late");
        String session =
                API.ask(PARCELS.connection(), "What do the late parcels weigh?").text("/session_id");
        String exported = conversation("history", session).body();

        Api.Response cleared = API.post("/database/conversation/clear?session_id=" + session, "");
        String imported = API.post("/database/conversation/import", exported)
                .requireSuccess()
                .text("/session_id");
        SharedProduct.MODEL.script("SELECT sum(kg) FROM parcel WHERE late AND depot_id = 1");
        Api.Response followUp = API.post(
                "/database/query-and-execute", Map.of("session_id", imported, "question", "Only those in Oslo"));

        assertThat(cleared.text("/previous_session")).isEqualTo(session);
        assertThat(conversation("history", session).status()).isEqualTo(404);
        assertThat(conversation("history", cleared.text("/new_session")).text("/message_count"))
                .isEqualTo("0");
        assertThat(followUp.text("/connection")).isEqualTo(PARCELS.connection());
        assertThat(SharedProduct.MODEL.sqlPrompts().getFirst()).contains("What do the late parcels weigh?");
    }

    @Test
    void feedbackReachesTheLearningService() {
        SharedProduct.MODEL.script("SELECT count(depot_id) FROM parcel");
        String question = "How many depots hold parcels?";
        String id = API.ask(PARCELS.connection(), question).text("/query_id");

        API.post(
                        "/queries/" + id + "/feedback",
                        Map.of("correct", false, "sql_query", "SELECT count(DISTINCT depot_id) AS n FROM parcel"))
                .requireSuccess();

        assertThat(API.ask(PARCELS.connection(), question).text("/data/0/n")).isEqualTo("2");
    }

    private static Api.Response conversation(String part, String session) {
        return API.get("/database/conversation/" + part + "?session_id=" + session);
    }
}
