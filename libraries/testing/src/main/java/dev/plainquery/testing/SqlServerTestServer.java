package dev.plainquery.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.URI;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.mssqlserver.MSSQLServerContainer;

/**
 * One SQL Server for all the tests in a JVM, started in Docker on first use. To test against another, set
 * {@code PLAINQUERY_TEST_SQLSERVER_URL} to {@code sqlserver://sa:password@host:port}. With neither, tests are skipped.
 */
public final class SqlServerTestServer {
    private static final String IMAGE = "mcr.microsoft.com/mssql/server:2022-latest";
    private static final String URL = "jdbc:sqlserver://%s:%d;databaseName=%s;trustServerCertificate=true";
    private static final String PASSWORD = "Test-server-password-1";

    private static @Nullable URI server;

    private SqlServerTestServer() {}

    /** A database of its own, dropped when the JVM exits. Lines that hold only {@code GO} part the script's batches. */
    public static OtherDatabase newDatabase(String script) {
        OtherDatabase maintenance = OtherDatabase.on(server(), "mssql", URL, "master");
        OtherDatabase database = OtherDatabase.on(server(), "mssql", URL, OtherDatabase.freshName());
        maintenance.run("CREATE DATABASE " + database.name());
        ScratchFolders.closedAtExit(
                () -> maintenance.run("ALTER DATABASE %1$s SET SINGLE_USER WITH ROLLBACK IMMEDIATE; DROP DATABASE %1$s"
                        .formatted(database.name())));
        Stream.of(script.split("(?m)^GO$")).forEach(database::run);
        return database;
    }

    private static synchronized URI server() {
        if (server == null) {
            String named = System.getenv("PLAINQUERY_TEST_SQLSERVER_URL");
            assumeTrue(
                    named != null || DockerClientFactory.instance().isDockerAvailable(),
                    "There is no Docker, and PLAINQUERY_TEST_SQLSERVER_URL is not set.");
            server = named != null ? URI.create(named) : start();
        }
        return server;
    }

    private static URI start() {
        MSSQLServerContainer container = ScratchFolders.closedAtExit(
                new MSSQLServerContainer(IMAGE).acceptLicense().withPassword(PASSWORD));
        container.start();
        return URI.create(
                "sqlserver://sa:" + PASSWORD + "@" + container.getHost() + ":" + container.getFirstMappedPort());
    }
}
