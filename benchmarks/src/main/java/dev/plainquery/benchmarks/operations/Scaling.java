package dev.plainquery.benchmarks.operations;

import dev.plainquery.testing.Cluster;
import dev.plainquery.testing.RunningProduct;
import dev.plainquery.testing.ScriptedModel;
import dev.plainquery.testing.TestServers;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Throughput of separate processes with 1, 2 and 4 replicas of sqlgen under a one-second model, and of the executor
 * under one-second queries. Each replica takes four at a time. Replicas of the other service must not matter.
 */
public final class Scaling {
    private static final int AT_A_TIME = 4;
    private static final int CLIENTS_FOR_EACH_PLACE = 4;
    private static final Duration SETTLING = Duration.ofSeconds(6);
    private static final Duration WINDOW = Duration.ofSeconds(20);
    private static final String SLOW_VIEW = "CREATE VIEW slow_crate AS SELECT 1 AS kg FROM pg_sleep(1)";

    private final Cluster cluster;
    private final String connection;

    private Scaling(Cluster cluster) {
        this.cluster = cluster;
        connection = cluster.api()
                .connect(
                        TestServers.newDatabase(SteadyClients.SCHEMA, SLOW_VIEW).connectRequest());
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        ScriptedModel model = new ScriptedModel();
        Map<String, String> settings = new HashMap<>(model.settings());
        settings.put("PLAINQUERY_MODEL_CONCURRENCY", String.valueOf(AT_A_TIME));
        settings.put("PLAINQUERY_DATABASE_SESSIONS", String.valueOf(AT_A_TIME));
        settings.put("PLAINQUERY_TOPIC_PARTITIONS", "12");
        try (Cluster cluster = new Cluster(settings)) {
            Scaling scaling = new Scaling(cluster);
            model.script(
                    List.of(ScriptedModel.Answer.of("SELECT sum(kg) FROM crate").after(Duration.ofSeconds(1))));
            List<RunningProduct> generators = scaling.grow("sqlgen");
            // The first row below has four of sqlgen and one executor, so it shows whether they help.
            model.script("SELECT kg FROM slow_crate");
            scaling.grow("executor");
            generators.forEach(RunningProduct::close);
            model.script(
                    List.of(ScriptedModel.Answer.of("SELECT sum(kg) FROM crate").after(Duration.ofSeconds(1))));
            scaling.measure("sqlgen, with four executors", 1);
        }
    }

    private List<RunningProduct> grow(String service) throws InterruptedException {
        List<RunningProduct> added = new ArrayList<>();
        for (int replicas : List.of(1, 2, 4)) {
            while (added.size() + 1 < replicas) {
                added.add(cluster.addReplica(service));
            }
            measure(service, replicas);
        }
        return added;
    }

    private void measure(String label, int replicas) throws InterruptedException {
        try (var clients = new SteadyClients(
                cluster.api(), connection, replicas * AT_A_TIME * CLIENTS_FOR_EACH_PLACE, Duration.ZERO)) {
            Thread.sleep(SETTLING);
            System.out.printf(
                    "%d of %s: %.1f answers a second, %d failed%n",
                    replicas, label, clients.rateOver(WINDOW), clients.failed());
        }
    }
}
