package dev.plainquery.sql.dialect.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.CaseFile;
import dev.plainquery.sql.OpenDatabase;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.Engine;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.GuardCasesSuite;
import dev.plainquery.sql.dialect.Phrasing;
import dev.plainquery.sql.dialect.engine.StoredKey;
import dev.plainquery.sql.dialect.jdbc.QueryGate;
import dev.plainquery.sql.guard.QueryGuard;
import dev.plainquery.testing.RandomQueries;
import dev.plainquery.testing.TenantScenario;
import dev.plainquery.testing.TransactSql;
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Needs no SQL Server: the catalog is read from PostgreSQL, and an independent parser reads each text. */
class SqlServerGuardTest extends GuardCasesSuite {
    private static final JsonNode ATTRIBUTES = Json.read(TenantScenario.ATTRIBUTES, JsonNode.class);

    @Override
    protected Dialect dialect() {
        return Dialects.of("mssql");
    }

    @Override
    protected Catalog readCatalog() throws SQLException {
        try (OpenDatabase database =
                OpenDatabase.postgres("CREATE SCHEMA dbo; SET search_path = dbo;" + TenantScenario.script())) {
            return new Catalog("dbo", database.catalog().tables());
        }
    }

    @Override
    protected void confirm(String executable) throws SQLException {
        new QueryGate(dialect().grammar()).require(executable);
        TransactSql.requireWellFormed(executable);
    }

    @Test
    void accessRewritesAreWellFormed() throws SQLException {
        QueryGuard guard = guard(view -> view.restrictedBy(TenantScenario.POLICY));
        RandomQueries queries = new RandomQueries(5, "dbo", SqlServerDifferentialAccessTest.CONSTRUCTS);
        for (int count = 0; count < 60; count++) {
            confirm(guard.check(queries.next(), false).executableSql(ATTRIBUTES));
        }
        confirm(guard.rowFilterProbe(new TableName("dbo", "orders"), "tenant IN (:tenants)"));
    }

    /** PostgreSQL merges a subquery that has no fence, and so stands in for an optimizer that computes early. */
    @Test
    void anExpressionThatGetsPastTheFenceMeetsOnlyNulls() throws SQLException {
        Policy slowToTest = new Policy(
                Map.of(
                        "orders",
                        new TableRule(
                                "abs(abs(abs(abs(abs(abs(abs(abs(tenant)))))))) = :tenant",
                                List.of(),
                                List.of(),
                                List.of())),
                false);
        String unfenced = guard(view -> view.restrictedBy(slowToTest))
                .check("SELECT id FROM orders WHERE CAST(code AS int) >= 0", false)
                .executableSql(ATTRIBUTES)
                .replace("TOP (" + Long.MAX_VALUE + ")", "")
                .replaceAll("[\\[\\]]", "")
                .replace("dbo.", "");
        try (OpenDatabase database = OpenDatabase.postgres(TenantScenario.script())) {
            // With the filter gone from WHERE, every row reaches the cast.
            assertThat(database.read(unfenced.replaceFirst("WHERE abs.*", "")).rows())
                    .hasSize(4);
        }
    }

    @Test
    void theEnginesOwnTextsAreWellFormed() throws SQLException {
        Engine engine = dialect().engine();
        Table small = catalog.labelled("customer").orElseThrow();
        Table large = StoredKey.table(small.name(), Table.Kind.TABLE, small.columns(), List.of(), 9_000_000_000L, null);
        confirm(engine.sample(small, small.columns(), 10, 100));
        confirm(engine.sample(large, large.columns(), 10, 100));
        Stream.of("tables.sql", "columns.sql", "keys.sql", "login.sql", "plan-right.sql")
                .map(file -> DataFiles.text(SqlServerEngine.class, file))
                .forEach(TransactSql::requireWellFormed);
        TransactSql.requireWellFormed(SqlServerSession.description("SELECT 'a'"));
    }

    @Test
    void theGateRefusesEveryWriteOfTheEngineSuite() {
        QueryGate gate = new QueryGate(dialect().grammar());
        for (JsonNode write : CaseFile.beside(getClass(), "engine.toml").root().required("writes")) {
            assertThatThrownBy(() -> gate.require(write.asText()), write.asText())
                    .isInstanceOf(SQLException.class);
        }
    }

    @Test
    void periodsInAnyZoneAreWellFormed() throws SQLException {
        Phrasing phrasing = dialect().phrasing();
        Map<String, String> named = Map.of(
                "Europe/Madrid",
                "W. Europe Standard Time",
                "America/Toronto",
                "Eastern Standard Time",
                "Asia/Kolkata",
                "330",
                "-03:30",
                "-210");
        for (Map.Entry<String, String> zone : named.entrySet()) {
            String local = phrasing.localTime("at", ValueType.TIMESTAMP_WITH_ZONE, ZoneId.of(zone.getKey()));
            assertThat(local).contains(zone.getValue());
            confirm("SELECT " + phrasing.startOfWeek(local.replace("(at", "([at]"), DayOfWeek.SUNDAY) + " AS w FROM t");
        }
    }

    @Test
    void namesAndTextCannotEndEarlyOrLoseALineBreak() {
        Grammar grammar = dialect().grammar();

        assertThat(grammar.identifier("a] shutdown")).isEqualTo("[a]] shutdown]");
        assertThat(grammar.textLiteral("it's\\\nhere")).isEqualTo("('it''s\\' + '\nhere')");
        assertThat(grammar.textLiteral("")).isEqualTo("''");
    }

    @Test
    void theIndependentParserCanSayNo() {
        assertThatThrownBy(() -> TransactSql.requireWellFormed("SELECT TOP (1) FROM WHERE"))
                .isInstanceOf(AssertionError.class);
    }
}
