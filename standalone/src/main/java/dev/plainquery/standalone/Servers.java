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
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Starts each server that is needed and that no URL replaces. */
final class Servers implements AutoCloseable {
    private static final String STORE_DATABASE = "plainquery";
    private static final String RUNNING_STORE_URL = "running-store-url";

    private final Home home;
    private final Deque<AutoCloseable> running = new ConcurrentLinkedDeque<>();
    private @Nullable EmbeddedPostgres postgres;

    Servers(Home home) {
        this.home = home;
    }

    /** Starts them side by side, and returns the settings that point the services at them. */
    Map<String, String> startAll() throws InterruptedException, ExecutionException {
        // Logging deadlocks when two threads are the first to use it, so this one goes before them.
        Logger.getLogger(Servers.class.getName()).fine("Starting the embedded servers");
        List<Callable<Map<String, String>>> starts = List.of(this::kafka, this::databases, this::redis);
        Map<String, String> settings = new HashMap<>();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (Future<Map<String, String>> started : threads.invokeAll(starts)) {
                settings.putAll(started.get());
            }
        }
        return settings;
    }

    /** The store that a URL names, else that of the instance running in this home, else one started now. */
    String storeUrl() throws IOException, InterruptedException, SQLException {
        Optional<String> named = Variables.find("PLAINQUERY_STORE_URL");
        if (named.isPresent()) {
            return named.get();
        }
        if (!home.isAlone()) {
            return home.secret(RUNNING_STORE_URL);
        }
        postgres().ensureDatabase(STORE_DATABASE);
        String url = postgres().jdbcUrl(STORE_DATABASE);
        home.replaceSecret(RUNNING_STORE_URL, url);
        return url;
    }

    private Map<String, String> databases() throws IOException, InterruptedException, SQLException {
        String storeUrl = storeUrl();
        new Backups(home, storeUrl).beforeAnyMigration();
        Map<String, String> settings = new HashMap<>(Map.of("plainquery.store.url", storeUrl));
        if (!"false".equalsIgnoreCase(System.getenv("PLAINQUERY_DEMO"))) {
            settings.putAll(DemoDatabase.prepare(postgres(), home.password("demo")));
        }
        return settings;
    }

    private EmbeddedPostgres postgres() throws IOException, InterruptedException {
        if (postgres == null) {
            postgres = kept(new EmbeddedPostgres(home.folder("postgres"), home.password("postgres")));
        }
        return postgres;
    }

    private Map<String, String> kafka() throws Exception {
        if (Variables.isSet("PLAINQUERY_KAFKA_URL")) {
            return Map.of();
        }
        EmbeddedKafka kafka = kept(new EmbeddedKafka(home.folder("kafka"), home.password("kafka")));
        Map<String, String> settings = new HashMap<>(Map.of("plainquery.topic.partitions", "1"));
        kafka.clientSettings().forEach((name, value) -> settings.put("kafka." + name, value));
        return settings;
    }

    private Map<String, String> redis() throws IOException, InterruptedException {
        if (Variables.isSet("PLAINQUERY_REDIS_URL")) {
            return Map.of();
        }
        return Map.of(
                "plainquery.redis.url",
                kept(new EmbeddedRedis(home.folder("redis"), home.password("redis")))
                        .url()
                        .toString());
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
