package dev.plainquery.testing;

import dev.plainquery.embedded.EmbeddedPostgres;
import dev.plainquery.embedded.EmbeddedRedis;
import dev.plainquery.embedded.Loopback;
import java.net.URI;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One PostgreSQL and one Redis for all the tests in a JVM, started on first use. To test against other servers, set
 * {@code PLAINQUERY_TEST_POSTGRES_URL} to {@code postgres://superuser:password@host:port}, or
 * {@code PLAINQUERY_TEST_REDIS_URL}.
 */
public final class TestServers {
    private static final String PASSWORD = "test-server-password";
    private static final @Nullable String NAMED_POSTGRES = System.getenv("PLAINQUERY_TEST_POSTGRES_URL");

    private static @Nullable URI postgres;
    private static @Nullable URI redis;

    private TestServers() {}

    /** A database of its own, with the scripts run in it, dropped when the JVM exits. */
    public static TestDatabase newDatabase(String... scripts) {
        URI server = postgresUrl();
        String[] login = server.getUserInfo().split(":", 2);
        TestDatabase maintenance = new TestDatabase(server.getHost(), server.getPort(), "postgres", login[0], login[1]);
        String name = "test_" + UUID.randomUUID().toString().replace("-", "");
        maintenance.run("CREATE DATABASE " + name);
        // A drop waits for a checkpoint, which is wasted on a server whose whole folder is about to go.
        if (NAMED_POSTGRES != null) {
            ScratchFolders.closedAtExit(() -> maintenance.run("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)"));
        }
        TestDatabase database = new TestDatabase(server.getHost(), server.getPort(), name, login[0], login[1]);
        Arrays.stream(scripts).filter(script -> !script.isBlank()).forEach(database::run);
        return database;
    }

    private static synchronized URI postgresUrl() {
        if (postgres == null) {
            postgres = URI.create(Objects.requireNonNullElseGet(NAMED_POSTGRES, () -> {
                var server = ScratchFolders.closedAtExit(
                        ScratchFolders.unchecked(() -> new EmbeddedPostgres(ScratchFolders.create(), PASSWORD)));
                return "postgres://%s:%s@%s:%d"
                        .formatted(EmbeddedPostgres.SUPERUSER, PASSWORD, Loopback.HOST, server.port());
            }));
        }
        return postgres;
    }

    public static synchronized URI redisUrl() {
        if (redis == null) {
            String named = System.getenv("PLAINQUERY_TEST_REDIS_URL");
            redis = named != null
                    ? URI.create(named)
                    : ScratchFolders.closedAtExit(ScratchFolders.unchecked(
                                    () -> new EmbeddedRedis(ScratchFolders.create(), PASSWORD)))
                            .url();
        }
        return redis;
    }
}
