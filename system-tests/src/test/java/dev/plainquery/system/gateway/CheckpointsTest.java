package dev.plainquery.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.system.SharedProduct;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.RunningProduct;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One gateway takes each question, and another process takes its decision. */
class CheckpointsTest {
    private static final String FIRST = "SELECT sum(kg) AS kg FROM parcel";
    private static final String REVISED = "SELECT sum(kg) AS kg FROM parcel WHERE late";
    private static final String BROKEN = "SELECT sum(volume_in_litres) FROM parcel";

    private static Api asked;
    private static RunningProduct otherGateway;
    private static Parcels parcels;
    private static Parcels costly;

    @BeforeAll
    static void start() {
        asked = SharedProduct.cluster().api();
        otherGateway = SharedProduct.cluster().addReplica("gateway");
        parcels = Parcels.connectedTo(asked);
        costly = Parcels.connectedTo(asked);
        asked.put("/connections/" + costly.connection() + "/settings", Map.of("cost_threshold", 0.001))
                .requireSuccess();
    }

    @AfterAll
    static void stop() {
        otherGateway.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"plan", "sql", "error", "cost"})
    void approvingGoesOnAndCountsOnce(String checkpoint) {
        String id = pausedAt(checkpoint);
        SharedProduct.MODEL.script(FIRST);

        decide(id, Map.of("action", "approve")).requireSuccess();

        assertThat(asked.post("/queries/" + id + "/decision", Map.of("action", "approve"))
                        .status())
                .isEqualTo(409);
        assertThat(ServerEvent.nextStop(asked, id).at("/data/0/kg").asInt()).isEqualTo(16);
    }

    @ParameterizedTest
    @ValueSource(strings = {"plan", "sql", "error", "cost"})
    void feedbackReachesTheWriterAndNewSqlNeedsApprovalAgain(String checkpoint) {
        String id = pausedAt(checkpoint);
        SharedProduct.MODEL.script(REVISED);

        decide(id, Map.of("action", "revise", "feedback", "Take only the late ones"))
                .requireSuccess();

        if (checkpoint.equals("sql") || checkpoint.equals("cost")) {
            approveAgain(id, checkpoint);
        }
        assertThat(ServerEvent.nextStop(asked, id).at("/data/0/kg").asInt()).isEqualTo(14);
        assertThat(String.join("\n", SharedProduct.MODEL.sqlPrompts())).contains("Take only the late ones");
    }

    @ParameterizedTest
    @ValueSource(strings = {"plan", "sql", "error", "cost"})
    void editedSqlRunsAsTheUsers(String checkpoint) {
        String id = pausedAt(checkpoint);

        decide(id, Map.of("action", "revise", "sql_query", REVISED)).requireSuccess();

        if (checkpoint.equals("cost")) {
            approveAgain(id, checkpoint);
        }
        JsonNode answer = ServerEvent.nextStop(asked, id);
        assertThat(answer.at("/data/0/kg").asInt()).as("%s", answer).isEqualTo(14);
        assertThat(answer.get("written_by").asText()).isEqualTo("user");
    }

    @ParameterizedTest
    @ValueSource(strings = {"plan", "sql", "error", "cost"})
    void rejectingCancels(String checkpoint) {
        String id = pausedAt(checkpoint);

        assertThat(decide(id, Map.of("action", "reject")).text("/status")).isEqualTo("cancelled");

        assertThat(ServerEvent.nextStop(asked, id).get("status").asText()).isEqualTo("cancelled");
        assertThat(decide(id, Map.of("action", "approve")).status()).isEqualTo(409);
    }

    @Test
    void editedSqlIsGuarded() {
        String id = pausedAt("sql");

        decide(id, Map.of("action", "revise", "sql_query", "DELETE FROM parcel"))
                .requireSuccess();

        assertThat(ServerEvent.nextStop(asked, id).at("/error/code").asText()).isEqualTo("unsafe_sql");
        assertThat(parcels.database().rows("SELECT id FROM parcel")).hasSize(3);
    }

    @Test
    void aPauseOutlivesTheGatewayThatTookTheQuestion() {
        String id = pausedAt("sql");
        SharedProduct.cluster().service("gateway").kill();
        try {
            decide(id, Map.of("action", "approve")).requireSuccess();

            assertThat(ServerEvent.nextStop(otherGateway.api(), id)
                            .at("/data/0/kg")
                            .asInt())
                    .isEqualTo(16);
        } finally {
            SharedProduct.cluster().restart("gateway");
        }
    }

    private static String pausedAt(String checkpoint) {
        SharedProduct.MODEL.script(checkpoint.equals("error") ? BROKEN : FIRST);
        boolean isCost = checkpoint.equals("cost");
        Api.Response answer = asked.post(
                "/database/query-and-execute",
                (isCost ? costly : parcels)
                        .request(
                                "question",
                                "What do the parcels weigh?",
                                "fresh",
                                true,
                                "checkpoints",
                                isCost ? List.of() : List.of(checkpoint)));
        assertThat(answer.text("/status")).as(answer.body()).isEqualTo("awaiting_decision");
        assertThat(answer.text("/checkpoint/kind")).isEqualTo(checkpoint);
        return answer.text("/query_id");
    }

    private static void approveAgain(String id, String checkpoint) {
        JsonNode again = ServerEvent.nextStop(asked, id);
        assertThat(again.path("kind").asText()).as("%s", again).isEqualTo(checkpoint);
        assertThat(again.get("sql_query").asText()).contains("late");
        decide(id, Map.of("action", "approve", "checkpoint_id", again.get("id").asText()))
                .requireSuccess();
    }

    private static Api.Response decide(String id, Map<String, String> decision) {
        return otherGateway.api().post("/queries/" + id + "/decision", decision);
    }
}
