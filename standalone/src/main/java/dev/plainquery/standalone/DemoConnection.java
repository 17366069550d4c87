package dev.plainquery.standalone;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.embedded.Loopback;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.runtime.http.Service;
import dev.plainquery.runtime.http.ServiceClient;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Connects the demo shop at every start, since its port changes. */
@Singleton
final class DemoConnection {
    private static final String PATH = "/connections/" + DemoDatabase.NAME;
    private static final Duration LONGEST_PROFILING = Duration.ofSeconds(20);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

    private final ServiceClient services;
    private final Optional<Integer> port;
    private final Optional<String> password;

    DemoConnection(
            ServiceClient services,
            @ConfigProperty(name = "plainquery.demo.port") Optional<Integer> port,
            @ConfigProperty(name = "plainquery.demo.password") Optional<String> password) {
        this.services = services;
        this.port = port;
        this.password = password;
    }

    /** Returns whether the demo can now be asked. A user's own connection of that name is left alone. */
    boolean connect() throws IOException, InterruptedException {
        JsonNode existing = send("GET");
        if (existing.has("db_user") && !existing.path("db_user").asText().equals(DemoDatabase.LOGIN)) {
            return false;
        }
        if (port.isEmpty() || password.isEmpty()) {
            // Switched off since the last start: its database no longer runs.
            send("DELETE");
            return false;
        }
        Map<String, Object> request = Map.of(
                "db_type",
                "postgres",
                "db_host",
                Loopback.HOST,
                "db_port",
                port.get(),
                "db_name",
                DemoDatabase.NAME,
                "db_user",
                DemoDatabase.LOGIN,
                "db_password",
                password.get());
        services.post(Service.EXECUTOR, "/database/connect", Caller.LOCAL, request, JsonNode.class);
        // The first question should find the demo's values indexed.
        Instant deadline = Instant.now().plus(LONGEST_PROFILING);
        while (!send("GET").path("profiled").asBoolean() && Instant.now().isBefore(deadline)) {
            Thread.sleep(POLL_INTERVAL);
        }
        return true;
    }

    private JsonNode send(String method) throws IOException {
        try (InputStream reply = services.send(
                        Service.EXECUTOR, method, PATH, Caller.LOCAL, "application/json", new byte[0])
                .body()) {
            return Json.MAPPER.readTree(reply);
        }
    }
}
