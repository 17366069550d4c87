package dev.plainquery.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL database and a superuser's login to it. Sessions are in UTC. */
public record TestDatabase(String host, int port, String name, String user, String password) {
    /** With the login. */
    public String jdbcUrl() {
        return "jdbc:postgresql://%s:%d/%s?user=%s&password=%s".formatted(host, port, name, user, password);
    }

    public Connection connect() throws SQLException {
        Connection connection = DriverManager.getConnection(jdbcUrl());
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET TIME ZONE 'UTC'; SET intervalstyle = iso_8601");
        }
        return connection;
    }

    public void run(String script) {
        withStatement(statement -> statement.execute(script));
    }

    /** Each value as the driver gives it. */
    public List<List<@Nullable Object>> rows(String query) {
        return withStatement(statement -> {
            ResultSet result = statement.executeQuery(query);
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getObject(column));
                }
                rows.add(row);
            }
            return rows;
        });
    }

    /** The body of a request that connects Plainquery to this database, under the database's name. */
    public Map<String, Object> connectRequest() {
        return new HashMap<>(Map.of(
                "db_type",
                "postgres",
                "db_host",
                host,
                "db_port",
                port,
                "db_name",
                name,
                "db_user",
                user,
                "db_password",
                password));
    }

    private interface Work<T> {
        T with(Statement statement) throws SQLException;
    }

    private <T> T withStatement(Work<T> work) {
        return ScratchFolders.unchecked(() -> {
            try (Connection connection = connect();
                    Statement statement = connection.createStatement()) {
                statement.setEscapeProcessing(false);
                return work.with(statement);
            }
        });
    }
}
