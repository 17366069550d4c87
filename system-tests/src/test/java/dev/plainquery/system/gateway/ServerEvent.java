package dev.plainquery.system.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.json.Json;
import dev.plainquery.testing.Api;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** One server-sent event. */
record ServerEvent(String id, String name, JsonNode data) {
    /** The events of a query as they arrive. Closing the stream drops the connection. */
    static Stream<ServerEvent> of(Api api, String queryId, String lastEventId) {
        HttpRequest.Builder request =
                api.request("/queries/" + queryId + "/events").header("Accept", "text/event-stream");
        if (lastEventId != null) {
            request.header("Last-Event-ID", lastEventId);
        }
        Map<String, String> fields = new HashMap<>();
        return api.send(request, HttpResponse.BodyHandlers.ofLines()).body().mapMulti((line, events) -> {
            if (line.isEmpty() && fields.containsKey("data")) {
                events.accept(new ServerEvent(
                        fields.get("id"), fields.get("event"), Json.read(fields.remove("data"), JsonNode.class)));
            } else if (line.contains(": ")) {
                fields.put(line.substring(0, line.indexOf(": ")), line.substring(line.indexOf(": ") + 2));
            }
        });
    }

    /** The answer, or a checkpoint that waits. */
    static JsonNode nextStop(Api api, String queryId) {
        try (Stream<ServerEvent> events = of(api, queryId, null)) {
            return events.filter(event -> event.name().equals("answer")
                            || event.data().path("pending").asBoolean())
                    .findFirst()
                    .orElseThrow()
                    .data();
        }
    }
}
