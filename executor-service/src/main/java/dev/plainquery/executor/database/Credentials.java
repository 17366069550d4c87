package dev.plainquery.executor.database;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.Engine;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.Session;
import java.sql.SQLException;

/** Everything that is needed to sign in to a database. */
public record Credentials(String databaseType, Address address, String password) {

    /** The table that marks Plainquery's own store. */
    private static final String STORE_MARK = "plainquery_store";

    /** Every sign-in checks for the store, since a name can come to point somewhere else. */
    Session signIn(long bufferBytes) {
        Engine engine = Dialects.of(databaseType).engine();
        Session session = null;
        try {
            session = engine.open(address, password, bufferBytes);
            if (!session.holdsTable(STORE_MARK)) {
                return session;
            }
        } catch (SQLException exception) {
            if (session != null) {
                session.close();
            }
            throw new FailureException(engine.signInFailure(exception, address), null);
        }
        session.close();
        throw new FailureException(
                ErrorCode.CONNECTION_FAILED,
                "This database is Plainquery's own store, which cannot be connected.",
                "Keep the store in a database of its own, apart from the data that you ask about.");
    }

    @Override
    public String toString() {
        return databaseType + " at " + address.host();
    }
}
