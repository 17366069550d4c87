package dev.plainquery.testing;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.json.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A client of one gateway, signed in with one key. */
public record Api(URI url, @Nullable String key) {
    public static final String ADMINISTRATOR_KEY = "test-administrator-key-0123456789abcdef";

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    public record Response(int status, HttpHeaders headers, String body) {
        public JsonNode json() {
            return Json.read(body, JsonNode.class);
        }

        /** The text at a JSON pointer such as {@code /error/code}; empty where there is none. */
        public String text(String pointer) {
            return json().at(pointer).asText("");
        }

        public Response requireSuccess() {
            if (status >= 300) {
                throw new IllegalStateException("HTTP " + status + ": " + body);
            }
            return this;
        }
    }

    public Api withKey(@Nullable String otherKey) {
        return new Api(url, otherKey);
    }

    /** For a request with its own headers or kind of body. */
    public HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url.resolve(path)).timeout(LONGEST_WAIT);
        return key == null ? request : request.header("Authorization", "Bearer " + key);
    }

    public Response send(HttpRequest.Builder request) {
        HttpResponse<String> response = send(request, HttpResponse.BodyHandlers.ofString());
        return new Response(response.statusCode(), response.headers(), response.body());
    }

    public <T> HttpResponse<T> send(HttpRequest.Builder request, HttpResponse.BodyHandler<T> reader) {
        return ScratchFolders.unchecked(() -> CLIENT.send(request.build(), reader));
    }

    /** A string is sent as it is, and any other body as JSON. */
    public Response send(String method, String path, Object body) {
        String text = body instanceof String raw ? raw : Json.write(body);
        return send(request(path)
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(text)));
    }

    public Response get(String path) {
        return send(request(path));
    }

    public Response post(String path, Object body) {
        return send("POST", path, body);
    }

    public Response put(String path, Object body) {
        return send("PUT", path, body);
    }

    public Response delete(String path) {
        return send(request(path).DELETE());
    }

    /** Connects, waits for profiling, and returns the connection's name. */
    public String connect(Map<String, Object> request) {
        String name = post("/database/connect", request).requireSuccess().text("/connection");
        await().atMost(LONGEST_WAIT)
                .pollDelay(Duration.ZERO)
                .until(() -> get("/connections/" + name).json().path("profiled").asBoolean());
        return name;
    }

    public Response ask(String connection, String question) {
        return post("/database/query-and-execute", Map.of("connection", connection, "question", question));
    }

    public Response execute(String connection, String sql) {
        return post("/database/execute-sql", Map.of("connection", connection, "sql_query", sql));
    }

    public boolean isReady() {
        try {
            return get("/q/health/ready").status() == 200;
        } catch (IllegalStateException notListening) {
            return false;
        }
    }
}
