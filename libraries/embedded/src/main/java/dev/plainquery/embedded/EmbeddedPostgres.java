package dev.plainquery.embedded;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.apache.commons.io.FileUtils;
import org.postgresql.Driver;

/** A PostgreSQL server on loopback, which asks every login for its password. */
public final class EmbeddedPostgres implements AutoCloseable {
    public static final String SUPERUSER = "postgres";

    private final int port;
    private final String password;
    private final ChildServer server;

    /**
     * @param password made of URL-safe characters; it must be the same at every start
     */
    public EmbeddedPostgres(Path folder, String password) throws IOException, InterruptedException {
        this(folder, password, Loopback.freePort());
    }

    public EmbeddedPostgres(Path folder, String password, int port) throws IOException, InterruptedException {
        this.port = port;
        this.password = password;
        if (!Files.isDirectory(Files.createDirectories(folder).resolve("data"))) {
            initialise(folder);
        }
        server = ChildServer.start(
                folder,
                PostgresPrograms.command(
                        "postgres",
                        "-D",
                        "data",
                        "-h",
                        Loopback.HOST,
                        "-p",
                        String.valueOf(port),
                        "-k",
                        "",
                        "-c",
                        "max_connections=200",
                        "-c",
                        "timezone=UTC",
                        // A failed statement may hold a question or a value.
                        "-c",
                        "log_min_error_statement=panic",
                        "-c",
                        "log_error_verbosity=terse",
                        "-c",
                        "log_checkpoints=off"),
                this::answers);
    }

    /** The data folder gets its name last, so that an interrupted first start leaves nothing half made. */
    private void initialise(Path folder) throws IOException, InterruptedException {
        Path unfinished = folder.resolve("unfinished");
        FileUtils.deleteDirectory(unfinished.toFile());
        Path passwordFile = Files.writeString(folder.resolve("password"), password);
        Process initdb = new ProcessBuilder(PostgresPrograms.command(
                        "initdb",
                        "-D",
                        "unfinished",
                        "-U",
                        SUPERUSER,
                        "-E",
                        "UTF8",
                        "-A",
                        "scram-sha-256",
                        "--pwfile=password",
                        "--locale=C",
                        "--locale-provider=builtin",
                        "--builtin-locale=C.UTF-8"))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(initdb.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        Files.delete(passwordFile);
        if (initdb.waitFor() != 0) {
            throw new IOException("PostgreSQL could not be set up in " + folder + ":\n" + output);
        }
        Files.move(unfinished, folder.resolve("data"));
    }

    private boolean answers() {
        try (Connection connection = connect("postgres")) {
            return connection.isValid(1);
        } catch (SQLException notYet) {
            return false;
        }
    }

    public int port() {
        return port;
    }

    /** With the superuser's name and password. */
    public String jdbcUrl(String database) {
        return "jdbc:postgresql://%s:%d/%s?user=%s&password=%s"
                .formatted(Loopback.HOST, port, database, SUPERUSER, password);
    }

    public Connection connect(String database) throws SQLException {
        return new Driver().connect(jdbcUrl(database), new Properties());
    }

    /** Creates the database unless it exists, and closes it to every login that is not granted it. */
    public void ensureDatabase(String name) throws SQLException {
        try (Connection connection = connect("postgres");
                var statement = connection.createStatement()) {
            if (!statement
                    .executeQuery("SELECT 1 FROM pg_database WHERE datname = " + statement.enquoteLiteral(name))
                    .next()) {
                statement.execute("CREATE DATABASE " + statement.enquoteIdentifier(name, true));
            }
            statement.execute("REVOKE ALL ON DATABASE " + statement.enquoteIdentifier(name, true) + " FROM PUBLIC");
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
