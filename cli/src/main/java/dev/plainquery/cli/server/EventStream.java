package dev.plainquery.cli.server;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;

/** Follows a query's server-sent events to its answer, resuming where a dropped connection left off. */
public final class EventStream {

    private static final int MOST_RECONNECTS_IN_A_ROW = 5;
    private static final Duration RECONNECT_DELAY = Duration.ofMillis(400);

    private final Client client;
    private final String path;
    private final BiConsumer<String, JsonNode> listener;
    private String lastId = "";
    private int reconnects;

    /** @param listener gets the name and data of each event before the answer */
    public EventStream(Client client, String queryId, BiConsumer<String, JsonNode> listener) {
        this.client = client;
        this.path = "/queries/" + queryId + "/events";
        this.listener = listener;
    }

    public Answer awaitAnswer() {
        while (true) {
            try (BufferedReader lines =
                    new BufferedReader(new InputStreamReader(client.stream(path, lastId), StandardCharsets.UTF_8))) {
                return readToAnswer(lines);
            } catch (IOException dropped) {
                if (reconnects >= MOST_RECONNECTS_IN_A_ROW) {
                    throw client.unreachable(dropped);
                }
                LockSupport.parkNanos(RECONNECT_DELAY.multipliedBy(reconnects++).toNanos());
            }
        }
    }

    private Answer readToAnswer(BufferedReader lines) throws IOException {
        Map<String, String> fields = new HashMap<>();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            int colon = line.indexOf(':');
            if (colon >= 0) {
                fields.merge(
                        line.substring(0, colon), line.substring(colon + 1).strip(), (one, next) -> one + "\n" + next);
                continue;
            }
            reconnects = 0;
            lastId = fields.getOrDefault("id", lastId);
            String name = fields.get("event");
            if (name != null) {
                JsonNode data = ExactJson.MAPPER.readTree(fields.getOrDefault("data", ""));
                if (name.equals("answer")) {
                    return new Answer(data);
                }
                listener.accept(name, data);
            }
            fields.clear();
        }
        throw new EOFException("the stream ended before the answer");
    }
}
