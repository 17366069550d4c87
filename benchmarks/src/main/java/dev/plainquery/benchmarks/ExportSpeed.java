package dev.plainquery.benchmarks;

import dev.plainquery.testing.Api;
import dev.plainquery.testing.RunningProduct;
import dev.plainquery.testing.ScratchFolders;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A million rows exported through the gateway by a standalone instance with a 256 MB heap, beside psql's \copy. */
public final class ExportSpeed {
    private static final int ROWS = 1_000_000;
    private static final int ROUNDS = 5;
    private static final String QUERY = "SELECT * FROM sale";

    private interface Download {
        void to(Path file) throws IOException, InterruptedException;
    }

    private ExportSpeed() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        TestDatabase database = TestServers.newDatabase("""
                CREATE TABLE sale AS
                SELECT n AS id, 'Customer ' || n %% 5000 AS customer, (ARRAY['Oslo', 'Riga', 'Bern, BE'])[n %% 3 + 1] AS town,
                  (n %% 99999 / 100.0)::numeric(9, 2) AS amount, n %% 7 AS units, date '2024-01-01' + n %% 900 AS sold_on,
                  timestamptz '2024-01-01 00:00+00' + n * interval '1 minute' AS paid_at, n %% 5 = 0 AS returned
                FROM generate_series(1, %s) n""".formatted(ROWS), "VACUUM ANALYZE sale");
        Path file = ScratchFolders.create().resolve("export");
        try (RunningProduct product = RunningProduct.launched(Map.of("PLAINQUERY_JAVA_OPTIONS", "-Xmx256m"))) {
            Api api = product.api();
            String id = api.execute(api.connect(database.connectRequest()), QUERY)
                    .requireSuccess()
                    .text("/query_id");
            List<Double> copies = new ArrayList<>();
            List<Double> exports = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                copies.add(seconds(target -> copy(database, target), file));
                requireEveryRow(file);
                exports.add(seconds(target -> export(api, id, "csv", target), file));
                requireEveryRow(file);
            }
            System.out.printf(
                    "Median of %d: psql %.2f s, CSV export %.2f s (the first took %.2f s): %.2f of psql's speed%n",
                    ROUNDS, median(copies), median(exports), exports.getFirst(), median(copies) / median(exports));
            System.out.printf("XLSX export: %.1f s%n", seconds(target -> export(api, id, "xlsx", target), file));
        }
    }

    private static void export(Api api, String id, String format, Path file) throws IOException {
        Files.deleteIfExists(file);
        int status = api.send(
                        api.request("/queries/" + id + "/export?format=" + format),
                        HttpResponse.BodyHandlers.ofFile(file))
                .statusCode();
        if (status != 200) {
            throw new IllegalStateException(Files.readString(file));
        }
    }

    private static void copy(TestDatabase database, Path file) throws IOException, InterruptedException {
        ProcessBuilder psql = new ProcessBuilder(
                        "psql",
                        "-Xq",
                        "-h",
                        database.host(),
                        "-p",
                        String.valueOf(database.port()),
                        "-U",
                        database.user(),
                        database.name(),
                        "-c",
                        "\\copy (" + QUERY + ") TO '" + file + "' CSV HEADER")
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        psql.environment().put("PGPASSWORD", database.password());
        if (psql.start().waitFor() != 0) {
            throw new IllegalStateException("psql failed");
        }
    }

    private static void requireEveryRow(Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            if (lines.count() != ROWS + 1) {
                throw new IllegalStateException("The file is incomplete");
            }
        }
    }

    private static double seconds(Download download, Path file) throws IOException, InterruptedException {
        long start = System.nanoTime();
        download.to(file);
        return (System.nanoTime() - start) / 1e9;
    }

    private static double median(List<Double> times) {
        return times.stream().sorted().toList().get(times.size() / 2);
    }
}
