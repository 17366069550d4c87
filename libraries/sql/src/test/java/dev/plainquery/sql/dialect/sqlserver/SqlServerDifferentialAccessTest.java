package dev.plainquery.sql.dialect.sqlserver;

import dev.plainquery.sql.OpenDatabase;
import dev.plainquery.sql.access.DifferentialAccessSuite;
import dev.plainquery.testing.RandomQueries.Construct;
import dev.plainquery.testing.SqlServerTestServer;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.Set;

class SqlServerDifferentialAccessTest extends DifferentialAccessSuite {
    static final Set<Construct> CONSTRUCTS = EnumSet.of(Construct.FULL_JOIN, Construct.INTEGER_CAST);

    @Override
    protected OpenDatabase newDatabase(String script) throws SQLException {
        return OpenDatabase.of(SqlServerTestServer.newDatabase(script));
    }

    @Override
    protected Set<Construct> constructs() {
        return CONSTRUCTS;
    }
}
