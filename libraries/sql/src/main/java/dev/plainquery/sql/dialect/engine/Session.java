package dev.plainquery.sql.dialect.engine;

import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** One signed-in connection. It serves one thread at a time, bar {@link #cancel}, and keeps no transaction open. */
public interface Session extends AutoCloseable {
    Login login() throws SQLException;

    /** Whether the database has a table of this name in any schema, even one that the login may not read. */
    boolean holdsTable(String name) throws SQLException;

    /** The relations that the login may read, without the database's own and without partitions. */
    Set<TableName> relations() throws SQLException;

    /** The structure of those of these relations that exist, in a fixed number of queries, with no semantic types. */
    List<Table> describe(Collection<TableName> names) throws SQLException;

    /**
     * The database wall: runs one query such that nothing it does can last, whatever the text is.
     *
     * @throws BufferOverflow when the rows do not fit the session's buffer, which ends the session
     */
    void read(Run run, RowSink sink) throws SQLException;

    /** Has the database check a query without running it, and returns its estimate of the cost in its own units. */
    double analyse(Run run) throws SQLException;

    /** Stops the statement that is running, if any. Called from another thread. */
    void cancel() throws SQLException;

    /** Asks the server whether the connection still stands. */
    boolean isAlive();

    @Override
    void close();
}
