package dev.plainquery.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.testing.Api;
import dev.plainquery.testing.TestDatabase;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A caller who sends queries to a slow database until they are refused, and cancels them on closing. */
final class BusyCaller implements AutoCloseable {
    static final int PLACES = 100;

    private static final String CONNECTION = "sluggish";

    private final Api api;
    private final List<String> accepted = new ArrayList<>();

    BusyCaller(Api administrator, TestDatabase database) {
        database.run("CREATE VIEW slow_crate AS SELECT 1 AS kg FROM pg_sleep(600)");
        Map<String, Object> request = database.connectRequest();
        request.put("name", CONNECTION);
        administrator.post("/database/connect", request).requireSuccess();
        administrator
                .put("/connections/" + CONNECTION + "/policies/busy", Map.of("tables", Map.of("slow_crate", Map.of())))
                .requireSuccess();
        api = administrator.withKey(administrator
                .post("/keys", Map.of("name", "busy", "role", "busy"))
                .text("/key"));
    }

    /** Returns how long the refusal took. */
    Duration askUntilRefused() {
        while (true) {
            Instant start = Instant.now();
            Api.Response reply =
                    api.post("/queries", Map.of("connection", CONNECTION, "sql_query", "SELECT kg FROM slow_crate"));
            if (reply.status() != 202) {
                assertThat(reply.status()).as(reply.body()).isEqualTo(503);
                assertThat(reply.headers().firstValue("Retry-After")).isPresent();
                return Duration.between(start, Instant.now());
            }
            accepted.add(reply.text("/query_id"));
            assertThat(accepted).hasSizeLessThan(PLACES);
        }
    }

    boolean isStillWaiting() {
        return api.get("/queries/" + accepted.getLast()).text("/status").equals("running");
    }

    @Override
    public void close() {
        for (String id : accepted) {
            api.delete("/queries/" + id);
            assertThat(api.get("/queries/" + id).text("/status")).isIn("cancelled", "error");
        }
    }
}
