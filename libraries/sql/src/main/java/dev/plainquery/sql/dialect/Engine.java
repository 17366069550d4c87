package dev.plainquery.sql.dialect;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.DatabaseError;
import dev.plainquery.sql.dialect.engine.Session;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;

/** How to reach a database, read its catalog, run a query on it safely and understand what comes back. */
public interface Engine {
    /**
     * Signs in, with no driver property that the address does not spell out.
     *
     * @param bufferBytes the most that the session may hold of a result at once
     */
    Session open(Address address, String password, long bufferBytes) throws SQLException;

    /** Why {@link #open} failed, in words that name the field to correct. */
    Failure signInFailure(SQLException exception, Address address);

    /** The one place that tells what kind of error the database gave. */
    DatabaseError classify(SQLException exception);

    /**
     * A query for some rows of these columns, from all over the table where that is cheap. It gives the same rows
     * while the data stays the same, and may stand as a derived table.
     *
     * @param longestText the length at which the values of text columns are cut
     */
    String sample(Table table, List<Column> columns, int rows, int longestText);

    /** The statements that create a login which can read these schemas and do nothing else. */
    List<String> readOnlyLogin(String database, Collection<String> schemas);
}
