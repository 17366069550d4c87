package dev.plainquery.testing;

import dev.plainquery.embedded.EmbeddedKafka;
import dev.plainquery.embedded.EmbeddedPostgres;
import dev.plainquery.embedded.EmbeddedRedis;
import dev.plainquery.embedded.Loopback;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The five services as five processes, on a Kafka, Redis and store of their own. */
public final class Cluster implements AutoCloseable {
    public static final List<String> SERVICES = List.of("gateway", "intent", "sqlgen", "executor", "learning");

    private final Restartable<EmbeddedKafka> kafka = new Restartable<>(EmbeddedKafka::new);
    private final Restartable<EmbeddedRedis> redis = new Restartable<>(EmbeddedRedis::new);
    private final Restartable<EmbeddedPostgres> store = new Restartable<>(EmbeddedPostgres::new);
    private final Map<String, String> settings = new HashMap<>();
    private final Map<String, Integer> ports = new HashMap<>();
    private final Map<String, RunningProduct> services = new ConcurrentHashMap<>();
    private final List<RunningProduct> started = new CopyOnWriteArrayList<>();

    public Cluster(Map<String, String> ownSettings) {
        kafkaSettings()
                .forEach((name, value) ->
                        settings.put("KAFKA_" + name.toUpperCase(Locale.ROOT).replace('.', '_'), value));
        settings.put("PLAINQUERY_STORE_URL", Restartable.database(store).jdbcUrl());
        settings.put("PLAINQUERY_REDIS_URL", redis.server().url().toString());
        settings.put("PLAINQUERY_INTERNAL_KEY", UUID.randomUUID().toString());
        settings.put("PLAINQUERY_SEALING_KEY", Base64.getEncoder().encodeToString(new byte[32]));
        settings.put("PLAINQUERY_TOPIC_PARTITIONS", "4");
        for (String service : SERVICES) {
            int port = Loopback.freePort();
            ports.put(service, port);
            settings.put(
                    "PLAINQUERY_" + service.toUpperCase(Locale.ROOT) + "_URL", "http://" + Loopback.HOST + ":" + port);
        }
        settings.putAll(ownSettings);
        ports.forEach((service, port) -> services.put(service, start(service, port)));
        SERVICES.reversed().forEach(service -> service(service).awaitReady());
    }

    private RunningProduct start(String service, int port) {
        RunningProduct process = RunningProduct.service(service, port, settings);
        started.add(process);
        return process;
    }

    /** The first gateway. */
    public Api api() {
        return service("gateway").api();
    }

    /** The first replica of one of the {@link #SERVICES}. */
    public RunningProduct service(String name) {
        return Objects.requireNonNull(services.get(name), name);
    }

    /** One more process of a service, once it is ready. Closing it takes it out again. */
    public RunningProduct addReplica(String name) {
        return start(name, Loopback.freePort()).awaitReady();
    }

    /** Stops the first replica, if it still runs, and starts it again at the same address. */
    public void restart(String name) {
        service(name).close();
        services.put(name, start(name, Objects.requireNonNull(ports.get(name))).awaitReady());
    }

    /** What every process, past or present, has logged. */
    public List<String> logs() {
        return started.stream().map(RunningProduct::log).toList();
    }

    public Map<String, String> kafkaSettings() {
        return kafka.server().clientSettings();
    }

    /** Kafka, Redis and the store, by name. */
    public Map<String, Restartable<?>> servers() {
        return new TreeMap<>(Map.of("Kafka", kafka, "Redis", redis, "the store", store));
    }

    @Override
    public void close() {
        started.forEach(RunningProduct::kill);
        servers().values().forEach(Restartable::close);
    }
}
