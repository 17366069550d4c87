package dev.plainquery.system;

import static dev.plainquery.system.SharedProduct.MODEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.TestServers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Feedback, knowledge, history and saved questions, as their users reach them. */
class CuratingTest {
    private static final String SHOP = """
            CREATE TABLE sale (id int PRIMARY KEY, tenant int, town text, eur int);
            INSERT INTO sale VALUES (1, 1, 'Oslo', 10), (2, 1, 'Riga', 20), (3, 1, 'Oslo', 40), (4, 2, 'Zug', 400);
            """;
    private static final String TOWNS = "How many towns have sales?";
    private static final String WRONG = "SELECT count(town) AS n FROM sale";
    private static final String MARK_OF_CORRECTION = "9137";
    private static final String RIGHT = "SELECT count(DISTINCT town) AS n FROM sale WHERE id <> " + MARK_OF_CORRECTION;

    private final Api administrator = SharedProduct.withModel().api();
    private final String shop =
            administrator.connect(TestServers.newDatabase(SHOP).connectRequest());
    private final String knowledge = "/connections/" + shop + "/knowledge";

    @Test
    void aUsersCorrectionReachesTheirColleaguesOnceAcceptedAndNoOtherTenant() {
        Api ann = seller(1);
        Api ben = seller(1);
        Api otherTenant = seller(2);
        MODEL.script(WRONG);
        String answered = ann.ask(shop, TOWNS).text("/query_id");
        ann.post("/queries/" + answered + "/feedback", Map.of("correct", false, "sql_query", RIGHT))
                .requireSuccess();

        assertThat(ann.ask(shop, TOWNS).text("/data/0/n")).isEqualTo("2");
        assertThat(ben.ask(shop, TOWNS).text("/data/0/n")).isEqualTo("3");
        assertThat(ann.get(knowledge).status()).isEqualTo(403);

        JsonNode review = administrator.get("/connections/" + shop + "/review").json();
        assertThat(review.at("/questions/0/question").asText()).isEqualTo(TOWNS);
        review.path("pending")
                .forEach(entry -> administrator
                        .post(
                                knowledge + "/" + entry.path("list").asText() + "/"
                                        + entry.path("id").asText() + "/accept",
                                "")
                        .requireSuccess());

        Api.Response bens = ben.ask(shop, TOWNS);
        assertThat(List.of(bens.text("/data/0/n"), bens.text("/written_by"), bens.text("/verified")))
                .containsExactly("2", "memory", "true");
        MODEL.script(WRONG);
        assertThat(otherTenant.ask(shop, TOWNS).text("/written_by")).isEqualTo("model");
        assertThat(MODEL.sqlPrompts()).noneMatch(prompt -> prompt.contains(MARK_OF_CORRECTION));
    }

    @Test
    void aVerifiedSolutionServesAnotherValueUntilItIsRemovedAndAgainOnceRestored() {
        Api.Response added = administrator.post(
                knowledge + "/successful_solutions",
                Map.of(
                        "question",
                        "Total sales in Oslo",
                        "sql_query",
                        "SELECT sum(eur) AS n FROM sale WHERE town = 'Oslo'",
                        "verified",
                        true));
        assertThat(added.status()).isEqualTo(201);
        MODEL.script("SELECT 0 AS n FROM sale LIMIT 1");
        assertThat(administrator.ask(shop, "total sales in riga").text("/data/0/n"))
                .isEqualTo("20");

        String exported = administrator.get(knowledge).body();
        assertThat(administrator
                        .delete(knowledge + "/successful_solutions/" + added.text("/id"))
                        .status())
                .isEqualTo(204);
        assertThat(administrator.ask(shop, "Total sales in Zug").text("/written_by"))
                .isEqualTo("model");

        administrator.put(knowledge, exported).requireSuccess();
        assertThat(administrator.ask(shop, "Total sales in Zug").text("/data/0/n"))
                .isEqualTo("400");
    }

    @Test
    void aGlossaryEntryIsCheckedByTheDatabaseAndEndsWhatWasMerelyObserved() {
        MODEL.script(RIGHT);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> administrator.ask(shop, TOWNS).text("/written_by").equals("memory"));

        Api.Response refused = administrator.post(
                knowledge + "/glossary",
                Map.of("term", "reach", "meaning", "Towns", "table", "sale", "sql", "sum(town)"));
        assertThat(refused.status()).isEqualTo(422);
        assertThat(administrator.ask(shop, TOWNS).text("/written_by")).isEqualTo("memory");

        administrator
                .post(knowledge + "/glossary", Map.of("term", "reach", "meaning", "Towns", "sql", "count(town)"))
                .requireSuccess();
        assertThat(administrator.ask(shop, TOWNS).text("/written_by")).isEqualTo("model");
    }

    @Test
    void aSavedQuestionIsRerunUnderTheViewersPolicyAndAudited() {
        Api ann = seller(1);
        String link = "/saved-questions/"
                + administrator
                        .post(
                                "/saved-questions",
                                Map.of(
                                        "connection",
                                        shop,
                                        "question",
                                        "Total",
                                        "sql_query",
                                        "SELECT sum(eur) AS n FROM sale"))
                        .text("/id");

        Api.Response rerun = ann.execute(shop, ann.get(link).text("/sql_query"));

        assertThat(rerun.text("/data/0/n")).isEqualTo("70");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> ann.get("/queries").text("/queries/0/query_id").equals(rerun.text("/query_id")));
        Api.Response audit = administrator.get("/audit?connection=" + shop);
        assertThat(List.of(
                        audit.text("/entries/0/caller/role"),
                        audit.text("/entries/0/row_count"),
                        audit.text("/entries/0/sql_query")))
                .containsExactly("seller", "1", rerun.text("/sql_query"));
        assertThat(ann.get("/audit").status()).isEqualTo(403);
        assertThat(ann.delete(link).status()).isEqualTo(404);
        assertThat(administrator.delete(link).status()).isEqualTo(204);
    }

    private Api seller(int tenant) {
        administrator
                .put(
                        "/connections/" + shop + "/policies/seller",
                        Map.of("tables", Map.of("sale", Map.of("rows", "tenant = :tenant"))))
                .requireSuccess();
        return administrator.withKey(administrator
                .post(
                        "/keys",
                        Map.of(
                                "name",
                                "seller-" + UUID.randomUUID(),
                                "role",
                                "seller",
                                "attributes",
                                Map.of("tenant", tenant)))
                .requireSuccess()
                .text("/key"));
    }
}
