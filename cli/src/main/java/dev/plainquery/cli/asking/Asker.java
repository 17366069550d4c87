package dev.plainquery.cli.asking;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.cli.process.Cleanups;
import dev.plainquery.cli.process.Surroundings;
import dev.plainquery.cli.process.Terminal;
import dev.plainquery.cli.server.Answer;
import dev.plainquery.cli.server.Client;
import dev.plainquery.cli.server.EventStream;

/** Takes one question to its answer, showing its steps and putting its checkpoints to the user. */
final class Asker {

    private final Client client;
    private final Surroundings surroundings;

    Asker(Client client, Surroundings surroundings) {
        this.client = client;
        this.surroundings = surroundings;
    }

    Answer ask(JsonNode request) {
        String queryId = client.post("/queries", request).path("query_id").asText();
        Cleanups.Step cancelling = surroundings.cleanups().add(() -> client.delete("/queries/" + queryId));
        Answer answer = new EventStream(client, queryId, (event, data) -> show(queryId, event, data)).awaitAnswer();
        cancelling.dismiss();
        return answer;
    }

    private void show(String queryId, String event, JsonNode data) {
        Terminal terminal = surroundings.terminal();
        if (event.equals("progress")) {
            terminal.note("· " + data.path("message").asText());
        } else if (event.equals("checkpoint") && data.path("pending").asBoolean()) {
            new CheckpointDialogue(terminal, data)
                    .hold(decision -> client.post("/queries/" + queryId + "/decision", decision));
        }
    }
}
