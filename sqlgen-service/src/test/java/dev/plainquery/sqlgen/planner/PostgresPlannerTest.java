package dev.plainquery.sqlgen.planner;

import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.sql.SQLException;

class PostgresPlannerTest extends PlannerSuite {
    @Override
    protected Bookshop open(String script) throws SQLException {
        TestDatabase database = TestServers.newDatabase(
                script.replace("{timestamp}", "timestamp").replace("{boolean}", "boolean"));
        Address address = Address.of(database.host(), database.port(), database.name(), database.user());
        return new Bookshop(Dialects.of("postgres"), address, database.password());
    }
}
