package dev.plainquery.system.faults;

import dev.plainquery.testing.Api;
import dev.plainquery.testing.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** An administrator who keeps adding connections, policies and lessons, and notes each one that was acknowledged. */
final class Administration implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final int ROUNDS_PER_CONNECTION = 10;

    private final Api api;
    private final TestDatabase database;
    private final String path;
    private final List<Acknowledged> acknowledged = new CopyOnWriteArrayList<>();
    private final ExecutorService thread = Executors.newVirtualThreadPerTaskExecutor();
    private volatile boolean stopping;

    /** The name must be found in the reply to this path. */
    record Acknowledged(String path, String name) {}

    Administration(Api api, TestDatabase database, String connection) {
        this.api = api;
        this.database = database;
        this.path = "/connections/" + connection;
        thread.execute(() ->
                IntStream.iterate(0, round -> !stopping, round -> round + 1).forEach(this::write));
    }

    private void write(int round) {
        String name = "made" + round + "x";
        note(
                path + "/policies",
                name,
                () -> api.put(path + "/policies/" + name, Map.of("tables", Map.of("crate", Map.of()))));
        note(
                path + "/knowledge",
                name,
                () -> api.post(
                        path + "/knowledge/successful_solutions",
                        Map.of(
                                "question",
                                "How many " + name,
                                "sql_query",
                                "SELECT count(*) FROM crate",
                                "verified",
                                true)));
        if (round % ROUNDS_PER_CONNECTION == 0) {
            Map<String, Object> request = database.connectRequest();
            request.put("name", name);
            note("/connections", name, () -> api.post("/database/connect", request));
        }
        LockSupport.parkNanos(PAUSE.toNanos());
    }

    private void note(String listedAt, String name, Supplier<Api.Response> request) {
        try {
            if (request.get().status() < 300) {
                acknowledged.add(new Acknowledged(listedAt, name));
            }
        } catch (IllegalStateException gatewayDown) {
            // Not acknowledged, so nothing is owed.
        }
    }

    List<Acknowledged> acknowledged() {
        return acknowledged;
    }

    @Override
    public void close() {
        stopping = true;
        thread.close();
    }
}
