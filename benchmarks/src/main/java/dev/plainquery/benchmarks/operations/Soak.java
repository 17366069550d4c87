package dev.plainquery.benchmarks.operations;

import dev.plainquery.testing.RunningProduct;
import dev.plainquery.testing.ScriptedModel;
import dev.plainquery.testing.TestServers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** A standalone instance under steady load, with its heap, threads and open files each minute. Argument: minutes (20). */
public final class Soak {
    private static final int CLIENTS = 4;
    private static final Duration PAUSE = Duration.ofMillis(300);

    private Soak() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        int minutes = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 20;
        ScriptedModel model = new ScriptedModel();
        model.script("SELECT sum(kg) FROM crate");
        Map<String, String> settings = new HashMap<>(model.settings());
        // Each question leaves a lesson. With a bound that is soon reached, any growth after that is a leak.
        settings.put("PLAINQUERY_LESSONS_MOST", "1000");
        try (RunningProduct product = RunningProduct.launched(settings)) {
            String connection = product.api()
                    .connect(TestServers.newDatabase(SteadyClients.SCHEMA).connectRequest());
            try (var clients = new SteadyClients(product.api(), connection, CLIENTS, PAUSE)) {
                for (int minute = 1; minute <= minutes; minute++) {
                    double rate = clients.rateOver(Duration.ofMinutes(1));
                    collectGarbage(product);
                    String metrics = product.api().get("/q/metrics").body();
                    System.out.printf(
                            "minute %d: %.1f a second, %d failed, live heap %.0f MB, %.0f threads, %.0f open files and sockets%n",
                            minute,
                            rate,
                            clients.failed(),
                            gauge(metrics, "jvm_gc_live_data_size_bytes") / (1 << 20),
                            gauge(metrics, "jvm_threads_live_threads"),
                            gauge(metrics, "process_files_open_files"));
                }
            }
        }
    }

    private static void collectGarbage(RunningProduct product) throws IOException, InterruptedException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        new ProcessBuilder(jcmd, String.valueOf(product.process().pid()), "GC.run")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
    }

    private static double gauge(String metrics, String name) {
        return metrics.lines()
                .filter(line -> line.startsWith(name + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
                .findFirst()
                .orElseThrow();
    }
}
