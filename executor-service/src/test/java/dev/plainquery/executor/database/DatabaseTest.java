package dev.plainquery.executor.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plainquery.executor.FixedSettings;
import dev.plainquery.executor.TestExecutor;
import dev.plainquery.sql.dialect.engine.Rows;
import dev.plainquery.testing.TestDatabase;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class DatabaseTest {
    private static final TestExecutor EXECUTOR =
            TestExecutor.with(Map.of("result_megabytes", 1, "database_sessions", 2));
    private static final Duration AMPLE = Duration.ofMinutes(1);
    private static TestDatabase server;
    private static Database database;

    @BeforeAll
    static void connect() {
        server = EXECUTOR.connected("CREATE TABLE note (id int)");
        database = EXECUTOR.databases.of(EXECUTOR.snapshot(server));
    }

    @AfterAll
    static void disconnect() {
        EXECUTOR.disconnectAll();
    }

    @Test
    void cutsHugeRowsAtTheSizeLimit() {
        Rows rows = database.read(
                "SELECT n, repeat('x', 300000) FROM generate_series(1, 100000) n", Limits.of(1000, AMPLE));

        assertThat(rows.values()).extracting(row -> row.getFirst().asInt()).containsExactly(1, 2, 3);
        assertThat(rows.truncated()).isTrue();
    }

    @Test
    void keepsTheRowsBeforeOneThatCannotBeHeld() {
        Rows rows = database.read("SELECT repeat('x', n) FROM (VALUES (1), (5000000)) v(n)", Limits.of(10, AMPLE));

        assertThat(rows.values()).hasSize(1);
        assertThat(rows.truncated()).isTrue();
    }

    @Test
    void runsNoMoreStatementsThanItHasSessions() {
        Limits first = Limits.of(1, AMPLE);
        Limits second = Limits.of(1, AMPLE);
        List<CompletableFuture<Rows>> sleeping = Stream.of(first, second)
                .map(limits -> CompletableFuture.supplyAsync(
                        () -> database.read("SELECT pg_sleep(600)", limits), Thread::startVirtualThread))
                .toList();
        await().atMost(AMPLE)
                .until(() -> server.rows(TestExecutor.sessionsOn(server) + " AND wait_event = 'PgSleep'")
                                .size()
                        == 2);

        assertThatThrownBy(() -> database.read("SELECT 1", Limits.of(1, Duration.ofMillis(50))))
                .hasMessageContaining("busy");

        first.cancellation().request();
        second.cancellation().request();
        await().until(() -> sleeping.stream().allMatch(CompletableFuture::isCompletedExceptionally));
        assertThat(database.read("SELECT 1", Limits.of(1, AMPLE)).values()).hasSize(1);
    }

    @Test
    void outlivesTheLossOfItsSessions() {
        database.read("SELECT 1", Limits.of(1, AMPLE));
        server.rows(TestExecutor.sessionsOn(server).replace("state", "pg_terminate_backend(pid, 60000)"));

        assertThat(database.read("SELECT 1", Limits.of(1, AMPLE)).values()).hasSize(1);
    }

    @Test
    void aPasswordIsSealedAndSurvivesAKeyRotation() {
        TestDatabase rotated = EXECUTOR.connected("");
        UUID id = EXECUTOR.snapshot(rotated).stamp().id();
        String newKey = Base64.getEncoder().encodeToString("k".repeat(32).getBytes(StandardCharsets.UTF_8));
        CredentialStore underNewKey = TestExecutor.with(Map.of("sealing_key", newKey)).credentials;

        assertThat(TestExecutor.STORE_DATABASE
                        .rows("SELECT c::text FROM connections c")
                        .toString())
                .doesNotContain(rotated.password());
        assertThatThrownBy(() -> underNewKey.of(id)).hasMessageContaining("another key");

        TestExecutor.with(Map.of("sealing_key", newKey, "previous_sealing_key", FixedSettings.USUAL.sealingKey()))
                .credentials
                .finishKeyRotation();
        assertThat(underNewKey.of(id).password()).isEqualTo(rotated.password());
    }

    @Test
    void aSealedPasswordOpensOnlyForItsAddress() {
        Sealer sealer = new Sealer(FixedSettings.USUAL.sealingKey());
        String sealed = sealer.seal("pässword", "here");

        assertThat(sealer.open(sealed, "here")).contains("pässword");
        assertThat(sealer.open(sealed, "elsewhere")).isEmpty();
        assertThatThrownBy(() -> new Sealer("c2hvcnQ=")).hasMessageContaining("32 bytes");
    }
}
