package dev.plainquery.testing;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.plainquery.embedded.Loopback;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One MariaDB for all the tests in a JVM, started on first use. To test against another server, set
 * {@code PLAINQUERY_TEST_MYSQL_URL} to {@code mysql://administrator:password@host:port}. With neither, tests are skipped.
 */
public final class MysqlTestServer {
    private static final String URL = "jdbc:mariadb://%s:%d/%s?allowMultiQueries=true&allowPublicKeyRetrieval=true";
    private static final String PASSWORD = "test-server-password";

    private static @Nullable URI server;

    private MysqlTestServer() {}

    /** A database of its own, with the script run in it, dropped when the JVM exits. */
    public static OtherDatabase newDatabase(String script) {
        OtherDatabase maintenance = OtherDatabase.on(server(), "mysql", URL, "");
        OtherDatabase database = OtherDatabase.on(server(), "mysql", URL, OtherDatabase.freshName());
        maintenance.run("CREATE DATABASE " + database.name() + " CHARACTER SET utf8mb4");
        ScratchFolders.closedAtExit(() -> maintenance.run("DROP DATABASE " + database.name()));
        database.run(script);
        return database;
    }

    private static synchronized URI server() {
        if (server == null) {
            String named = System.getenv("PLAINQUERY_TEST_MYSQL_URL");
            Optional<Path> daemon = Stream.of(
                            (System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator))
                    .map(folder -> Path.of(folder, "mariadbd"))
                    .filter(Files::isExecutable)
                    .findFirst();
            assumeTrue(
                    named != null || daemon.isPresent(),
                    "MariaDB is not installed, and PLAINQUERY_TEST_MYSQL_URL is not set.");
            server = named != null ? URI.create(named) : ScratchFolders.unchecked(() -> start(daemon.orElseThrow()));
        }
        return server;
    }

    private static URI start(Path daemon) throws IOException, InterruptedException {
        Path folder = ScratchFolders.create();
        Path log = folder.resolve("log");
        String data = "--datadir=" + folder.resolve("data");
        if (launch(log, "mariadb-install-db", "--no-defaults", data, "--skip-test-db")
                        .waitFor()
                != 0) {
            throw new IOException(Files.readString(log));
        }
        Path setup = Files.writeString(
                folder.resolve("setup.sql"),
                "GRANT ALL ON *.* TO tester IDENTIFIED BY '" + PASSWORD + "' WITH GRANT OPTION;\n");
        int port = Loopback.freePort();
        Process process = launch(
                log,
                daemon.toString(),
                "--no-defaults",
                data,
                "--user=" + System.getProperty("user.name"),
                "--bind-address=" + Loopback.HOST,
                "--port=" + port,
                "--socket=" + folder.resolve("socket"),
                "--init-file=" + setup,
                "--skip-name-resolve",
                "--innodb-flush-log-at-trx-commit=0");
        ScratchFolders.closedAtExit(() -> process.destroyForcibly().waitFor());
        await().atMost(Duration.ofMinutes(2))
                .until(() -> !process.isAlive() || Files.readString(log).contains("ready for connections"));
        if (!process.isAlive()) {
            throw new IOException(Files.readString(log));
        }
        return URI.create("mysql://tester:" + PASSWORD + "@" + Loopback.HOST + ":" + port);
    }

    private static Process launch(Path log, String... command) throws IOException {
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }
}
