package dev.plainquery.standalone;

import dev.plainquery.embedded.EmbeddedKafka;
import dev.plainquery.embedded.EmbeddedPostgres;
import dev.plainquery.embedded.EmbeddedRedis;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Starts, side by side, each server that no URL replaces. */
final class Servers implements AutoCloseable {
    private static final String STORE_DATABASE = "plainquery";

    private final Deque<AutoCloseable> running = new ConcurrentLinkedDeque<>();

    /** Returns the settings that point the services at the servers. */
    Map<String, String> start(Home home) throws InterruptedException, ExecutionException {
        List<Callable<Map<String, String>>> starts =
                List.of(() -> kafka(home), () -> postgres(home), () -> redis(home));
        Map<String, String> settings = new HashMap<>();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (Future<Map<String, String>> started : threads.invokeAll(starts)) {
                settings.putAll(started.get());
            }
        }
        return settings;
    }

    private Map<String, String> kafka(Home home) throws Exception {
        if (isSet("PLAINQUERY_KAFKA_URL")) {
            return Map.of();
        }
        EmbeddedKafka kafka = kept(new EmbeddedKafka(home.folder("kafka"), home.password("kafka")));
        Map<String, String> settings = new HashMap<>(Map.of("plainquery.topic.partitions", "1"));
        kafka.clientSettings().forEach((name, value) -> settings.put("kafka." + name, value));
        return settings;
    }

    private Map<String, String> redis(Home home) throws IOException, InterruptedException {
        if (isSet("PLAINQUERY_REDIS_URL")) {
            return Map.of();
        }
        return Map.of(
                "plainquery.redis.url",
                kept(new EmbeddedRedis(home.folder("redis"), home.password("redis")))
                        .url()
                        .toString());
    }

    private Map<String, String> postgres(Home home) throws IOException, InterruptedException, SQLException {
        boolean store = !isSet("PLAINQUERY_STORE_URL");
        boolean demo = !"false".equalsIgnoreCase(System.getenv("PLAINQUERY_DEMO"));
        if (!store && !demo) {
            return Map.of();
        }
        EmbeddedPostgres postgres = kept(new EmbeddedPostgres(home.folder("postgres"), home.password("postgres")));
        Map<String, String> settings = new HashMap<>();
        if (store) {
            postgres.ensureDatabase(STORE_DATABASE);
            settings.put("plainquery.store.url", postgres.jdbcUrl(STORE_DATABASE));
        }
        if (demo) {
            settings.putAll(DemoDatabase.prepare(postgres, home.password("demo")));
        }
        return settings;
    }

    private static boolean isSet(String variable) {
        return !System.getenv().getOrDefault(variable, "").isBlank();
    }

    private <T extends AutoCloseable> T kept(T server) {
        running.add(server);
        return server;
    }

    @Override
    public void close() {
        for (AutoCloseable server : running) {
            try {
                server.close();
            } catch (Exception failure) {
                System.err.println("An embedded server did not stop cleanly: " + failure);
            }
        }
    }
}
