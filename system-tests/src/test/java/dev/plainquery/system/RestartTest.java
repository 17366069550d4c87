package dev.plainquery.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plainquery.testing.RunningProduct;
import dev.plainquery.testing.ScratchFolders;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RestartTest {
    @Test
    void whatWasStoredSurvivesAKillAndNothingIsLeftRunning() {
        Path home = ScratchFolders.create();
        TestDatabase database =
                TestServers.newDatabase("CREATE TABLE kiln (id int PRIMARY KEY); INSERT INTO kiln VALUES (1), (2)");

        RunningProduct first = RunningProduct.standalone(home, Map.of());
        String connection = first.api().connect(database.connectRequest());
        first.api()
                .post(
                        "/connections/" + connection + "/knowledge/glossary",
                        Map.of("term", "firing", "meaning", "One use of a kiln"))
                .requireSuccess();
        String key = first.api()
                .post("/keys", Map.of("name", "second", "role", "admin"))
                .requireSuccess()
                .text("/key");
        String session = first.api()
                .ask(connection, "How many kilns are there?")
                .requireSuccess()
                .text("/session_id");
        List<ProcessHandle> firstServers = first.process().descendants().toList();
        first.kill();

        RunningProduct second = RunningProduct.standalone(home, Map.of());
        assertThat(second.api()
                        .withKey(key)
                        .execute(connection, "SELECT count(*) AS kilns FROM kiln")
                        .text("/data/0/kilns"))
                .isEqualTo("2");
        assertThat(second.api().get("/connections/" + connection + "/knowledge").text("/glossary/0/term"))
                .isEqualTo("firing");
        assertThat(second.api()
                        .get("/database/conversation/history?session_id=" + session)
                        .text("/message_count"))
                .isEqualTo("2");
        assertThat(second.api().ask("demo", "How many categories are there?").text("/status"))
                .isEqualTo("success");
        assertThatThrownBy(() -> RunningProduct.standalone(home, Map.of()))
                .hasMessageContaining("Another instance is using");

        List<ProcessHandle> secondServers = second.process().descendants().toList();
        second.close();
        assertThat(secondServers).isNotEmpty();
        // A process that has ended but was not reaped has no command.
        await().until(() -> Stream.concat(firstServers.stream(), secondServers.stream())
                .allMatch(server -> server.info().command().isEmpty()));
        assertThat(first.log() + second.log()).doesNotContain(database.password());
    }
}
