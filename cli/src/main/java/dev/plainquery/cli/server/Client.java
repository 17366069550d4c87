package dev.plainquery.cli.server;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.cli.process.CommandFailure;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Requests to the public API. It uses HttpURLConnection, which starts sooner than the newer client. */
public final class Client {

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    /** Above the time that connecting a very large database may take. */
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(11);

    /** A stream carries a heartbeat every few seconds. */
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(45);

    private final String url;
    private final Optional<String> key;

    /** The server turned a request down. */
    public static final class Refused extends CommandFailure {
        private final int retryAfterSeconds;

        Refused(String message, int retryAfterSeconds) {
            super(message);
            this.retryAfterSeconds = retryAfterSeconds;
        }

        /** Zero unless the server asked for a wait. */
        public int retryAfterSeconds() {
            return retryAfterSeconds;
        }
    }

    public Client(String url, Optional<String> key) {
        this.url = url.replaceFirst("/+$", "");
        this.key = key;
    }

    public static String connectionPath(String name) {
        return "/connections/" + URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
    }

    public JsonNode get(String path) {
        return send("GET", path, null);
    }

    public JsonNode post(String path, Object body) {
        return send(
                "POST", path, new Body("application/json", ExactJson.write(body).getBytes(StandardCharsets.UTF_8)));
    }

    /** The server tells a spreadsheet from CSV, and CSV's encoding, by the bytes. */
    public JsonNode putCatalog(String connection, byte[] file) {
        return send("PUT", connectionPath(connection) + "/catalog", new Body("text/csv", file));
    }

    public void delete(String path) {
        send("DELETE", path, null);
    }

    /** The names of the readiness checks that fail. */
    public List<String> notReady() {
        try {
            HttpURLConnection connection = open("GET", "/q/health/ready", LONGEST_SILENCE);
            JsonNode health = read(connection);
            if (!health.has("checks")) {
                throw strange(connection.getResponseCode());
            }
            return health.path("checks")
                    .valueStream()
                    .filter(check -> !check.path("status").asText().equals("UP"))
                    .map(check -> check.path("name").asText())
                    .toList();
        } catch (IOException failure) {
            throw unreachable(failure);
        }
    }

    InputStream stream(String path, String lastEventId) throws IOException {
        HttpURLConnection connection = open("GET", path, LONGEST_SILENCE);
        connection.setRequestProperty("Accept", "text/event-stream, application/problem+json");
        if (!lastEventId.isEmpty()) {
            connection.setRequestProperty("Last-Event-ID", lastEventId);
        }
        if (connection.getResponseCode() >= 500) {
            throw new IOException("HTTP " + connection.getResponseCode());
        }
        if (connection.getResponseCode() != 200) {
            throw refusal(connection, read(connection));
        }
        return connection.getInputStream();
    }

    CommandFailure unreachable(IOException cause) {
        return new CommandFailure("Plainquery at " + url + " did not answer (" + cause.getMessage() + ").", cause);
    }

    private JsonNode send(String method, String path, @Nullable Body body) {
        try {
            HttpURLConnection connection = open(method, path, LONGEST_WAIT);
            if (body != null) {
                connection.setDoOutput(true);
                connection.setRequestProperty("Content-Type", body.type);
                connection.getOutputStream().write(body.bytes);
            }
            JsonNode reply = read(connection);
            // A failed answer is an answer, whatever its HTTP status.
            if (connection.getResponseCode() / 100 != 2 && !reply.has("query_id")) {
                throw refusal(connection, reply);
            }
            return reply;
        } catch (IOException failure) {
            throw unreachable(failure);
        }
    }

    private HttpURLConnection open(String method, String path, Duration readTimeout) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(url + path).toURL().openConnection();
        connection.setRequestMethod(method);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
        connection.setReadTimeout((int) readTimeout.toMillis());
        connection.setRequestProperty("Accept", "application/json, application/problem+json");
        key.ifPresent(secret -> connection.setRequestProperty("Authorization", "Bearer " + secret));
        return connection;
    }

    private JsonNode read(HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        try (InputStream body = status >= 400 ? connection.getErrorStream() : connection.getInputStream()) {
            return body == null ? ExactJson.MAPPER.missingNode() : ExactJson.MAPPER.readTree(body);
        } catch (JsonProcessingException notJson) {
            throw strange(status);
        }
    }

    private Refused refusal(HttpURLConnection connection, JsonNode problem) throws IOException {
        if (!problem.has("detail")) {
            return strange(connection.getResponseCode());
        }
        String hint = connection.getResponseCode() == 401
                ? "Set PLAINQUERY_KEY to your key."
                : problem.path("hint").asText("");
        return new Refused(
                (problem.path("detail").asText() + " " + hint).strip(), connection.getHeaderFieldInt("Retry-After", 0));
    }

    private Refused strange(int status) {
        return new Refused(
                "The server at " + url + " answered HTTP " + status + ", and not as Plainquery does."
                        + " Check PLAINQUERY_URL or PLAINQUERY_PORT.",
                0);
    }

    private static final class Body {
        final String type;
        final byte[] bytes;

        Body(String type, byte[] bytes) {
            this.type = type;
            this.bytes = bytes;
        }
    }
}
