package dev.plainquery.benchmarks;

import dev.plainquery.events.json.Json;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.RunningProduct;
import dev.plainquery.testing.TestServers;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What 10,000 ids add to a question, and what 2,000 open streams cost a gateway. Linux only: it reads /proc. */
public final class GatewayLoad {
    private static final int STREAMS = 2_000;
    private static final int TIMED_QUESTIONS = 100;
    private static final String SQL = "SELECT count(*) FROM document";

    private final RunningProduct product;
    private final Api api;
    private final String connection;

    private GatewayLoad(RunningProduct product) {
        this.product = product;
        api = product.api();
        connection = api.connect(TestServers.newDatabase(
                        "CREATE TABLE document (id int PRIMARY KEY); INSERT INTO document SELECT generate_series(1, 20000); ANALYZE")
                .connectRequest());
        api.put(
                        "/connections/" + connection + "/policies/reader",
                        Map.of("tables", Map.of("document", Map.of("rows", "id IN (:documents)"))))
                .requireSuccess();
    }

    public static void main(String[] arguments) throws IOException {
        try (RunningProduct product = RunningProduct.launched(Map.of("PLAINQUERY_JAVA_OPTIONS", "-Xmx1g"))) {
            GatewayLoad load = new GatewayLoad(product);
            for (int ids : List.of(10, 10_000)) {
                load.medianMillis(ids);
                System.out.printf(
                        "%d ids on behalf of a user: median %.1f ms a question%n", ids, load.medianMillis(ids));
            }
            load.holdStreams();
        }
    }

    private double medianMillis(int ids) {
        Map<String, Object> attributes =
                Map.of("documents", IntStream.rangeClosed(1, ids).boxed().toList());
        String request = Json.write(Map.of(
                "connection",
                connection,
                "sql_query",
                SQL,
                "on_behalf_of",
                Map.of("user", "reader", "role", "reader", "attributes", attributes)));
        return Timings.of(
                        TIMED_QUESTIONS,
                        question -> api.post("/database/execute-sql", request).requireSuccess())
                .medianMillis();
    }

    /** Each query waits at a checkpoint, which keeps its stream open until it is approved. */
    private void holdStreams() throws IOException {
        Map<String, Object> request =
                Map.of("connection", connection, "sql_query", "SELECT 1", "checkpoints", List.of("sql"));
        List<String> ids = Stream.generate(() -> api.post("/database/execute-sql", request)
                        .requireSuccess()
                        .text("/query_id"))
                .limit(STREAMS)
                .toList();
        System.out.println("No stream open: " + usage());
        List<Stream<String>> streams = ids.stream()
                .map(id -> api.send(api.request("/queries/" + id + "/events"), HttpResponse.BodyHandlers.ofLines())
                        .body())
                .toList();
        System.out.println(STREAMS + " streams open: " + usage());
        ids.forEach(id -> api.post("/queries/" + id + "/decision", Map.of("action", "approve"))
                .requireSuccess());
        long answeredOnce = streams.stream()
                .filter(lines -> lines.filter(line -> line.contains("\"status\":\"success\""))
                                .count()
                        == 1)
                .count();
        System.out.println(answeredOnce + " of them got their answer exactly once");
    }

    private String usage() throws IOException {
        return Files.readAllLines(Path.of("/proc/" + product.process().pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmRSS") || line.startsWith("Threads"))
                .map(line -> line.replaceAll("\\s+", " "))
                .collect(Collectors.joining(", "));
    }
}
