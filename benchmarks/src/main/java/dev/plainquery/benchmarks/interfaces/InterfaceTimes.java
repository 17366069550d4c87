package dev.plainquery.benchmarks.interfaces;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import dev.plainquery.benchmarks.Timings;
import dev.plainquery.benchmarks.interfaces.TimeTable.Way;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.RunningProduct;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Times each feature through each interface that has it, at the usual size and at ten times that, with no model. The
 * argument is the path of Chromium.
 */
public final class InterfaceTimes {
    private static final int WARM_UP = 300;

    private final Api api;
    private final Workload workload;
    private final TimeTable table;

    private InterfaceTimes(Api api, Workload workload, TimeTable table) {
        this.api = api;
        this.workload = workload;
        this.table = table;
    }

    public static void main(String[] arguments) throws IOException {
        List<Workload> workloads = List.of(Workload.create(1), Workload.create(10));
        TimeTable table = new TimeTable();
        long start = System.nanoTime();
        try (RunningProduct product = RunningProduct.launched(Map.of())) {
            System.out.printf("Ready in %.1f s, with %s%n", Timings.secondsSince(start), residentMemory(product));
            try (Playwright playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))) {
                Browser browser = playwright
                        .chromium()
                        .launch(new BrowserType.LaunchOptions()
                                .setExecutablePath(Path.of(arguments[0]))
                                .setArgs(List.of("--disable-gpu")));
                for (Workload workload : workloads) {
                    new InterfaceTimes(product.api(), workload, table).measure(browser);
                    System.out.printf("After size %d: %s%n", workload.scale(), residentMemory(product));
                }
            }
        }
        table.print();
    }

    private void measure(Browser browser) {
        api.connect(workload.database().connectRequest());
        IntStream.range(0, WARM_UP).forEach(number -> ask(Way.REST, Map.of("question", Workload.question(-number))));
        List.of(Way.REST, Way.SSE, Way.MCP).forEach(this::asking);
        reading();
        changing();
        commandLine();
        new ConsoleTimes(browser, api, workload).addTo(table);
        // Last, since profiling goes on behind it.
        table.time(
                "Connect",
                Way.REST,
                number -> api.post("/database/connect", workload.database().connectRequest())
                        .requireSuccess());
        api.delete("/connections/" + workload.connection()).requireSuccess();
    }

    private void asking(Way way) {
        table.time("Ask", way, number -> ask(way, Map.of("question", Workload.question(number))));
        table.time(
                "Follow up",
                way,
                this::beginConversation,
                number -> ask(way, Map.of("question", Workload.FOLLOW_UP, "session_id", session(number))));
        table.time(
                "Given SQL", way, number -> ask(way, Map.of("sql_query", "SELECT * FROM sale WHERE id = " + number)));
        table.time(
                "Large result",
                way,
                number -> ask(way, Map.of("question", Workload.LIST, "max_rows", workload.resultRows())));
    }

    private void reading() {
        table.time("Catalog", Way.REST, number -> api.get(under("/catalog")).requireSuccess());
        table.time("Catalog", Way.MCP, number -> tool("describe_table", Map.of("table", "sale")));
        table.time(
                "Search",
                Way.REST,
                number -> api.get(under("/search?q=credit+Riga+" + number)).requireSuccess());
        table.time("Search", Way.MCP, number -> tool("search_values", Map.of("query", "Customer " + number)));
        table.time(
                "History",
                Way.REST,
                number -> api.get("/queries?limit=" + workload.historyEntries()).requireSuccess());
        String export = "/queries/"
                + api.execute(workload.connection(), "SELECT * FROM sale").text("/query_id") + "/export?format=";
        table.time("Export CSV", Way.REST, number -> api.get(export + "csv").requireSuccess());
        table.time("Export XLSX", Way.REST, number -> api.get(export + "xlsx").requireSuccess());
    }

    private void changing() {
        table.time(
                "Upload descriptions",
                Way.REST,
                number -> api.send(api.request(under("/catalog"))
                                .header("Content-Type", "text/csv")
                                .PUT(HttpRequest.BodyPublishers.ofString(workload.descriptions(number))))
                        .requireSuccess());
        table.time(
                "Save a policy",
                Way.REST,
                number -> api.put(under("/policies/clerk"), workload.policy(number))
                        .requireSuccess());
        table.time(
                "Preview a policy",
                Way.REST,
                number -> api.post(under("/policies/clerk/preview"), Map.of()).requireSuccess());
        table.time(
                "Restore lessons",
                Way.REST,
                number ->
                        api.put(under("/knowledge"), workload.knowledge(number)).requireSuccess());
        table.time(
                "List lessons", Way.REST, number -> api.get(under("/knowledge")).requireSuccess());
    }

    private void commandLine() {
        String connection = workload.connection();
        table.time("Start, or first paint", Way.COMMAND_LINE, number -> run("--version"));
        table.time("Ask", Way.COMMAND_LINE, number -> run("ask", "-c", connection, Workload.question(number)));
        table.time(
                "Follow up",
                Way.COMMAND_LINE,
                this::beginConversation,
                number -> run("ask", "--session", session(number), Workload.FOLLOW_UP));
        table.time(
                "Large result",
                Way.COMMAND_LINE,
                number -> run("ask", "-c", connection, "--max-rows=" + workload.resultRows(), Workload.LIST));
    }

    private void beginConversation(int number) {
        ask(Way.REST, Map.of("question", Workload.question(number), "session_id", session(number)));
    }

    private static String session(int number) {
        return "timed-" + number;
    }

    private void ask(Way way, Map<String, Object> fields) {
        boolean given = fields.containsKey("sql_query");
        String answer =
                switch (way) {
                    case REST ->
                        api.post(given ? "/database/execute-sql" : "/database/query-and-execute", onConnection(fields))
                                .body();
                    case SSE ->
                        api.get("/queries/"
                                        + api.post("/queries", onConnection(fields))
                                                .text("/query_id") + "/events")
                                .body();
                    case MCP -> tool(given ? "run_sql" : "ask", fields);
                    case COMMAND_LINE, CONSOLE -> throw new IllegalArgumentException(way + " is not a request");
                };
        if (!answer.contains("row_count")) {
            throw new IllegalStateException(answer);
        }
    }

    private String tool(String name, Map<String, Object> arguments) {
        String reply = api.post(
                        "/mcp",
                        Map.of(
                                "jsonrpc",
                                "2.0",
                                "id",
                                1,
                                "method",
                                "tools/call",
                                "params",
                                Map.of("name", name, "arguments", onConnection(arguments))))
                .body();
        if (!reply.contains("\"isError\":false")) {
            throw new IllegalStateException(reply);
        }
        return reply;
    }

    private Map<String, Object> onConnection(Map<String, Object> fields) {
        Map<String, Object> body = new HashMap<>(fields);
        body.put("connection", workload.connection());
        return body;
    }

    private String under(String path) {
        return "/connections/" + workload.connection() + path;
    }

    private void run(String... arguments) {
        String launcher = RunningProduct.checkout().resolve("plainquery").toString();
        ProcessBuilder command = new ProcessBuilder(
                        Stream.concat(Stream.of(launcher), Stream.of(arguments)).toList())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        command.environment()
                .putAll(Map.of("PLAINQUERY_URL", api.url().toString(), "PLAINQUERY_KEY", Api.ADMINISTRATOR_KEY));
        try {
            if (command.start().onExit().join().exitValue() != 0) {
                throw new IllegalStateException(command.command() + " failed");
            }
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }

    private static String residentMemory(RunningProduct product) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + product.process().pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmRSS"))
                .map(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024 + " MB resident")
                .findFirst()
                .orElseThrow();
    }
}
