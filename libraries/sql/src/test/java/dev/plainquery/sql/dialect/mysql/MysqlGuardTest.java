package dev.plainquery.sql.dialect.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.OpenDatabase;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.GuardCasesSuite;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.testing.MysqlTestServer;
import dev.plainquery.testing.TenantScenario;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class MysqlGuardTest extends GuardCasesSuite {
    private OpenDatabase database;

    @Override
    protected Dialect dialect() {
        return Dialects.of("mysql");
    }

    @Override
    protected Catalog readCatalog() throws SQLException {
        database = OpenDatabase.of(MysqlTestServer.newDatabase(TenantScenario.script()));
        return database.catalog();
    }

    @Override
    protected void confirm(String executable) throws SQLException {
        assertThat(database.read(executable).columns()).isNotEmpty();
    }

    @AfterAll
    void close() {
        Optional.ofNullable(database).ifPresent(OpenDatabase::close);
    }

    /** For a name that it does not know, the server would call a stored function, which may do anything. */
    @Test
    void everyHarmlessFunctionIsBuiltIn() {
        assertThat(dialect().grammar().vocabulary().harmlessFunctions())
                .filteredOn(name -> {
                    try {
                        database.read("SELECT " + name + "(1, 1)");
                        return false;
                    } catch (SQLException exception) {
                        return exception.getErrorCode() == 1305 && !name.equals("json_table");
                    }
                })
                .isEmpty();
    }

    @Test
    void anAttributeStaysText() throws SQLException {
        Policy byName =
                new Policy(Map.of("customer", new TableRule("name = :name", List.of(), List.of(), List.of())), false);
        GuardedQuery count = database.guard(byName).check("SELECT count(*) FROM customer", false);

        assertThat(database.read(count, Json.write(Map.of("name", "n1"))).rows())
                .containsExactly("[3]");
        assertThat(database.read(count, Json.write(Map.of("name", "\\' OR 1 = 1 OR '")))
                        .rows())
                .containsExactly("[0]");
    }
}
