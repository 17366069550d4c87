package dev.plainquery.testing;

import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.UUID;

/**
 * A database that is not PostgreSQL's, and an administrator's login to it.
 *
 * @param type the API's {@code db_type}
 */
public record OtherDatabase(
        String type, String host, int port, String name, String user, String password, String jdbcUrl) {
    /** Runs a batch of statements, and fails if any of them does. */
    public void run(String script) {
        ScratchFolders.unchecked(() -> {
            try (Connection connection = connect();
                    Statement statement = connection.createStatement()) {
                statement.setEscapeProcessing(false);
                boolean rows = statement.execute(script);
                while (rows || statement.getUpdateCount() != -1) {
                    rows = statement.getMoreResults();
                }
                return true;
            }
        });
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(jdbcUrl, user, password);
    }

    /** The body of a request that connects Plainquery to this database, under the database's name. */
    public Map<String, Object> connectRequest() {
        return Map.of(
                "db_type",
                type,
                "db_host",
                host,
                "db_port",
                port,
                "db_name",
                name,
                "db_user",
                user,
                "db_password",
                password);
    }

    /** @param url takes the host, the port and the database's name */
    static OtherDatabase on(URI server, String type, String url, String name) {
        String[] login = server.getUserInfo().split(":", 2);
        return new OtherDatabase(
                type,
                server.getHost(),
                server.getPort(),
                name,
                login[0],
                login[1],
                url.formatted(server.getHost(), server.getPort(), name));
    }

    static String freshName() {
        return "test_" + UUID.randomUUID().toString().replace("-", "");
    }
}
