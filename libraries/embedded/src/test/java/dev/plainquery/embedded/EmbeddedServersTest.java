package dev.plainquery.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedServersTest {
    @TempDir
    Path folder;

    @Test
    void postgresKeepsItsDataAndAsksForThePassword() throws Exception {
        try (var postgres = new EmbeddedPostgres(folder, "right")) {
            postgres.ensureDatabase("kept");
        }
        try (var postgres = new EmbeddedPostgres(folder, "right");
                var connection = postgres.connect("kept")) {
            assertThat(connection.getCatalog()).isEqualTo("kept");
            assertThatThrownBy(() ->
                            DriverManager.getConnection(postgres.jdbcUrl("kept").replace("right", "wrong")))
                    .hasMessageContaining("password authentication failed");
        }
        assertThat(ProcessHandle.current().descendants()).isEmpty();
    }

    @Test
    void redisStopsWhenClosed() throws Exception {
        int port;
        try (var redis = new EmbeddedRedis(folder, "secret")) {
            port = redis.url().getPort();
        }
        assertThatThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), port).close())
                .isInstanceOf(ConnectException.class);
    }

    @Test
    void kafkaKeepsItsTopicsAcrossARestart() throws Exception {
        try (var kafka = new EmbeddedKafka(folder, "secret");
                Admin admin = Admin.create(Map.copyOf(kafka.clientSettings()))) {
            admin.createTopics(List.of(new NewTopic("kept", 1, (short) 1)))
                    .all()
                    .get();
        }
        try (var kafka = new EmbeddedKafka(folder, "secret");
                Admin admin = Admin.create(Map.copyOf(kafka.clientSettings()))) {
            assertThat(admin.listTopics().names().get()).contains("kept");
        }
    }
}
