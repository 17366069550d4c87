package dev.plainquery.cli.evaluation;

import dev.plainquery.cli.process.CommandFailure;
import dev.plainquery.cli.process.Surroundings;
import dev.plainquery.cli.server.Launched;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Optional;

/** A PostgreSQL server on which databases may be made and dropped. */
final class Postgres {

    private static final int USUAL_PORT = 5432;

    private final String host;
    private final int port;
    private final String user;
    private final String password;

    /** @param address {@code postgres://user[:password]@host[:port]} */
    Postgres(URI address, String passwordOtherwise) {
        if (address.getHost() == null || address.getUserInfo() == null) {
            throw new CommandFailure("The PostgreSQL server must be given as postgres://user@host:port.");
        }
        String[] login = address.getUserInfo().split(":", 2);
        this.host = address.getHost();
        this.port = address.getPort() < 0 ? USUAL_PORT : address.getPort();
        this.user = login[0];
        this.password = login.length > 1 ? login[1] : passwordOtherwise;
    }

    /** One that the launcher starts, and that is gone when the command ends. */
    static Postgres scratch(Surroundings surroundings) throws IOException {
        surroundings.terminal().note("Starting a scratch PostgreSQL for the suite's databases");
        Launched launched = new Launched(surroundings, "scratch-database", Map.of(), false);
        Optional<String> address = launched.process()
                .inputReader(StandardCharsets.UTF_8)
                .lines()
                .filter(line -> line.startsWith("postgres://"))
                .findFirst();
        if (address.isEmpty()) {
            throw launched.failure("The scratch PostgreSQL did not start.");
        }
        return new Postgres(URI.create(address.get()), "");
    }

    void run(String database, String script) {
        String url = "jdbc:postgresql://" + host + ":" + port + "/" + database;
        try (Connection connection = DriverManager.getConnection(url, user, password);
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            // Rows that are dated from today must mean the connection's today.
            statement.execute("SET TIME ZONE 'UTC'");
            statement.execute(script);
        } catch (SQLException failure) {
            throw new CommandFailure("PostgreSQL at " + host + ":" + port + " said: " + failure.getMessage(), failure);
        }
    }

    Map<String, Object> connectRequest(String database) {
        return Map.of(
                "db_type",
                "postgres",
                "db_host",
                host,
                "db_port",
                port,
                "db_name",
                database,
                "db_user",
                user,
                "db_password",
                password);
    }
}
