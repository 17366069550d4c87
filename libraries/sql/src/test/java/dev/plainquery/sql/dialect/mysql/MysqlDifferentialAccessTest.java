package dev.plainquery.sql.dialect.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.OpenDatabase;
import dev.plainquery.sql.access.DifferentialAccessSuite;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.testing.MysqlTestServer;
import dev.plainquery.testing.RandomQueries.Construct;
import dev.plainquery.testing.TenantScenario;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MysqlDifferentialAccessTest extends DifferentialAccessSuite {
    @Override
    protected OpenDatabase newDatabase(String script) throws SQLException {
        return OpenDatabase.of(MysqlTestServer.newDatabase(script));
    }

    /** MariaDB itself misreads some nested common tables, so it cannot say which rows those should give. */
    @Override
    protected Set<Construct> constructs() {
        return EnumSet.of(Construct.SHADOWING_WITH, Construct.INTEGER_CAST);
    }

    /** A cast that meets another tenant's code is an error, so this passes only while the fence holds. */
    @Test
    void theAskersConditionsMeetNoHiddenRow() throws SQLException {
        try (OpenDatabase database = newDatabase(TenantScenario.script())) {
            String sql = "SELECT id FROM orders WHERE CAST(code AS signed) >= 0";
            Policy slowToTest = new Policy(
                    Map.of(
                            "orders",
                            new TableRule(
                                    "(SELECT count(*) FROM product WHERE product.id = orders.tenant AND product.id = :tenant) > 0",
                                    List.of(),
                                    List.of(),
                                    List.of())),
                    false);
            GuardedQuery query = database.guard(slowToTest).check(sql, false);
            String unfenced = query.executableSql(Json.read(TenantScenario.ATTRIBUTES, JsonNode.class))
                    .replace("LIMIT " + Long.MAX_VALUE, "");

            assertThat(database.read(query, TenantScenario.ATTRIBUTES).rows()).hasSize(4);
            assertThatThrownBy(() -> database.read(unfenced)).hasMessageContaining("secret");
        }
    }

    @Test
    void namesMayBeWrittenInAnyCase() throws SQLException {
        try (OpenDatabase database = newDatabase(TenantScenario.script())) {
            String sql =
                    "WITH Cheap AS (SELECT PRODUCT.* FROM Product) SELECT count(C.id) FROM cheap c JOIN ORDERS ON Orders.ID = c.id";

            assertThat(database.read(database.guard().check(sql, false), "{}").rows())
                    .containsExactly("[5]");
        }
    }

    /** As written, MariaDB loses sight of the outer common table here, and reads the real table of its name. */
    @Test
    void aCommonTableNeverGivesWayToAHiddenTable() throws SQLException {
        try (OpenDatabase database = newDatabase(TenantScenario.script())) {
            Policy productsOnly =
                    new Policy(Map.of("product", new TableRule(null, List.of(), List.of(), List.of())), false);
            String sql = """
        WITH orders AS (SELECT 'made up' AS code)
        SELECT b.code FROM orders a CROSS JOIN (WITH inside AS (SELECT code FROM orders) SELECT x.code FROM inside x CROSS JOIN inside y) b""";
            String outcome;
            try {
                outcome = database.read(database.guard(productsOnly).check(sql, false), "{}")
                        .rows()
                        .toString();
            } catch (SQLException lostFromSight) {
                outcome = lostFromSight.getMessage();
            }
            assertThat(outcome).containsAnyOf("made up", "with orders").doesNotContain("secret");
        }
    }
}
