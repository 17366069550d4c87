package dev.plainquery.system;

import static dev.plainquery.system.SharedProduct.MODEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plainquery.testing.Api;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Search, join paths and prompts, from a real database through the public API. */
class ResearchTest {
    private static final String LEAGUE = """
            CREATE TABLE club (id int PRIMARY KEY, tenant int, name text);
            CREATE TABLE athlete (id int PRIMARY KEY, goals int);
            CREATE TABLE signing (club_id int REFERENCES club, athlete_id int REFERENCES athlete);
            INSERT INTO club VALUES (1, 1, 'Alder Rovers'), (2, 2, 'Alder Quillfeathers');
            """;

    private final Api api = SharedProduct.withModel().api();
    private final TestDatabase database = TestServers.newDatabase(LEAGUE);
    private final String league = api.connect(database.connectRequest());

    @Test
    void searchFollowsTheDataAfterARefresh() {
        assertThat(search(api, "goals").text("/columns/0/column")).isEqualTo("goals");
        database.run("INSERT INTO club VALUES (3, 1, 'Real Betis')");
        api.post("/connections/" + league + "/refresh", Map.of()).requireSuccess();
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() ->
                        assertThat(search(api, "betsi").text("/values/0/value")).isEqualTo("Real Betis"));
        assertThat(search(api, "").status()).isEqualTo(400);
    }

    @Test
    void aTenantAndItsPromptsGetOnlyItsOwnValues() {
        api.put(
                        "/connections/" + league + "/policies/fan",
                        Map.of("tables", Map.of("club", Map.of("rows", "tenant = :tenant"))))
                .requireSuccess();
        Api fan =
                api.withKey(api.post("/keys", Map.of("name", league, "role", "fan", "attributes", Map.of("tenant", 1)))
                        .requireSuccess()
                        .text("/key"));
        assertThat(search(api, "alder").body()).contains("Quillfeathers");
        assertThat(search(fan, "alder club name").body())
                .contains("Alder Rovers")
                .doesNotContain("Quillfeathers");

        MODEL.script("SELECT count(*) FROM club");
        fan.ask(league, "How many clubs are called alder?").requireSuccess();
        assertThat(MODEL.sqlPrompts().getFirst()).contains("'Alder Rovers'").doesNotContain("Quillfeathers", "athlete");
    }

    @Test
    void aJoinPathCrossesItsBridgeTable() {
        Api.Response path = api.get("/connections/" + league + "/join-path?table=club&table=athlete")
                .requireSuccess();
        assertThat(path.json().findValuesAsText("condition"))
                .containsExactly("signing.club_id = club.id", "signing.athlete_id = athlete.id");
        assertThat(api.get("/connections/" + league + "/join-path?table=club&table=pitch")
                        .status())
                .isEqualTo(404);
        assertThat(api.get("/model").text("/reachable")).isEqualTo("true");
    }

    private Api.Response search(Api caller, String words) {
        return caller.get("/connections/" + league + "/search?q=" + words.replace(" ", "%20"));
    }
}
