package dev.plainquery.sql.dialect.jdbc;

import dev.plainquery.sql.dialect.engine.BufferOverflow;
import dev.plainquery.sql.dialect.engine.Session;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** What sessions over JDBC share. Their connections are not in auto-commit mode, and nothing is ever committed. */
public abstract class JdbcSession implements Session {
    protected static final Duration CATALOG_TIME_LIMIT = Duration.ofMinutes(2);

    /** The statement's own timeout should come first; the socket's is for a server that has gone silent. */
    private static final Duration SOCKET_GRACE = Duration.ofSeconds(5);

    protected final Connection connection;

    protected interface Work<T> {
        T run() throws SQLException;
    }

    protected JdbcSession(Connection connection) {
        this.connection = connection;
    }

    protected final <T> T rolledBack(Duration timeLimit, Work<T> work) throws SQLException {
        connection.setNetworkTimeout(
                Runnable::run, (int) timeLimit.plus(SOCKET_GRACE).toMillis());
        try {
            return work.run();
        } catch (BufferOverflow overflow) {
            close();
            throw overflow;
        } finally {
            if (!connection.isClosed()) {
                connection.rollback();
            }
        }
    }

    protected final void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        }
    }

    @Override
    public final boolean isAlive() {
        try {
            return connection.isValid((int) SOCKET_GRACE.toSeconds());
        } catch (SQLException exception) {
            return false;
        }
    }

    @Override
    public final void close() {
        try {
            connection.close();
        } catch (SQLException exception) {
            // The socket is closed either way, and no transaction here has anything to lose.
        }
    }
}
