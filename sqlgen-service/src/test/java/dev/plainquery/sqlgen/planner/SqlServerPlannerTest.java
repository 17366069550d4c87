package dev.plainquery.sqlgen.planner;

import dev.plainquery.testing.SqlServerTestServer;
import java.sql.SQLException;

class SqlServerPlannerTest extends PlannerSuite {
    @Override
    protected Bookshop open(String script) throws SQLException {
        return Bookshop.on(SqlServerTestServer.newDatabase(
                script.replace("{timestamp}", "datetime2").replace("{boolean}", "bit")));
    }
}
