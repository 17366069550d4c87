package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.sql.OpenDatabase;
import dev.plainquery.sql.access.DifferentialAccessSuite;
import dev.plainquery.testing.RandomQueries.Construct;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.Set;

class PostgresDifferentialAccessTest extends DifferentialAccessSuite {
    @Override
    protected OpenDatabase newDatabase(String script) throws SQLException {
        return OpenDatabase.postgres(script);
    }

    @Override
    protected Set<Construct> constructs() {
        return EnumSet.allOf(Construct.class);
    }
}
