package dev.plainquery.sqlgen.planner;

import dev.plainquery.testing.MysqlTestServer;
import java.sql.SQLException;

class MysqlPlannerTest extends PlannerSuite {
    @Override
    protected Bookshop open(String script) throws SQLException {
        return Bookshop.on(MysqlTestServer.newDatabase(
                script.replace("{timestamp}", "datetime").replace("{boolean}", "boolean")));
    }
}
