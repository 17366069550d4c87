package dev.plainquery.embedded;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A one-node Kafka broker in this JVM. It asks for a password, since an event is trusted to say who is asking. */
public final class EmbeddedKafka implements AutoCloseable {
    private static final String CLUSTER_ID = "cGxhaW5xdWVyeS1sb2NhbA";
    private static final String LOGIN =
            "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"plainquery\" password=\"%s\"";

    private final int port;
    private final String password;
    private final KafkaRaftServer server;

    /**
     * @param password made of URL-safe characters
     */
    public EmbeddedKafka(Path folder, String password) throws Exception {
        this(folder, password, Loopback.freePort());
    }

    public EmbeddedKafka(Path folder, String password, int port) throws Exception {
        this.port = port;
        this.password = password;
        String logFolder = Files.createDirectories(folder).toAbsolutePath().toString();
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
                .setNodeId(1)
                .setClusterId(CLUSTER_ID)
                .addDirectory(logFolder)
                .setMetadataLogDirectory(logFolder)
                .setControllerListenerName("CONTROLLER")
                .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                .setIgnoreFormatted(true)
                .run();
        server = new KafkaRaftServer(new KafkaConfig(brokerSettings(logFolder), false), Time.SYSTEM);
        server.startup();
    }

    private Properties brokerSettings(String logFolder) throws IOException {
        Properties settings = new Properties();
        try (InputStream fixed = Objects.requireNonNull(EmbeddedKafka.class.getResourceAsStream("broker.properties"))) {
            settings.load(fixed);
        }
        String controller = Loopback.HOST + ":" + Loopback.freePort();
        String login = LOGIN.formatted(password) + " user_plainquery=\"" + password + "\";";
        settings.setProperty("log.dirs", logFolder);
        settings.setProperty("listeners", "CLIENTS://" + Loopback.HOST + ":" + port + ",CONTROLLER://" + controller);
        settings.setProperty("controller.quorum.voters", "1@" + controller);
        settings.setProperty("listener.name.clients.plain.sasl.jaas.config", login);
        settings.setProperty("listener.name.controller.plain.sasl.jaas.config", login);
        return settings;
    }

    /** By the names of Kafka's client settings. */
    public Map<String, String> clientSettings() {
        return Map.of(
                "bootstrap.servers",
                Loopback.HOST + ":" + port,
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                LOGIN.formatted(password) + ";");
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }
}
