package dev.plainquery.testing;

import dev.plainquery.embedded.EmbeddedKafka;
import dev.plainquery.embedded.EmbeddedRedis;
import dev.plainquery.embedded.Loopback;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** The five services as five processes, on one Kafka, Redis and store. */
public final class Cluster implements AutoCloseable {
    private static final List<String> SERVICES = List.of("gateway", "intent", "sqlgen", "executor", "learning");

    private final EmbeddedKafka kafka =
            ScratchFolders.unchecked(() -> new EmbeddedKafka(ScratchFolders.create(), "test-broker-password"));
    private final EmbeddedRedis redis =
            ScratchFolders.unchecked(() -> new EmbeddedRedis(ScratchFolders.create(), "test-redis-password"));
    private final Map<String, String> settings = new HashMap<>();
    private final Map<String, Integer> ports = new HashMap<>();
    private final Map<String, RunningProduct> services = new HashMap<>();
    private final List<RunningProduct> started = new ArrayList<>();

    public Cluster(Map<String, String> ownSettings) {
        kafka.clientSettings()
                .forEach((name, value) ->
                        settings.put("KAFKA_" + name.toUpperCase(Locale.ROOT).replace('.', '_'), value));
        settings.put("PLAINQUERY_STORE_URL", TestServers.newDatabase().jdbcUrl());
        settings.put("PLAINQUERY_REDIS_URL", redis.url().toString());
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
        ScratchFolders.closedAtExit(this);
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

    /** The first replica of {@code gateway}, {@code intent}, {@code sqlgen}, {@code executor} or {@code learning}. */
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

    public Map<String, String> kafkaSettings() {
        return kafka.clientSettings();
    }

    @Override
    public void close() throws IOException {
        started.forEach(RunningProduct::kill);
        kafka.close();
        redis.close();
    }
}
