package dev.plainquery.sql.dialect.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.sql.OpenDatabase;
import dev.plainquery.sql.dialect.Engine;
import dev.plainquery.sql.dialect.EngineSuite;
import dev.plainquery.sql.dialect.Phrasing;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.Session;
import dev.plainquery.testing.MysqlTestServer;
import dev.plainquery.testing.OtherDatabase;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class MysqlEngineTest extends EngineSuite {
    private OtherDatabase database;

    @Override
    protected Engine engine() {
        return new MysqlEngine();
    }

    @Override
    protected Server newDatabase(String script) {
        database = MysqlTestServer.newDatabase(script);
        return new Server(OpenDatabase.address(database, database.user()), database.password());
    }

    @Test
    void theSuggestedLoginSeesTheSameCatalogAndCannotWrite() throws SQLException {
        String user = database.name().substring(0, 30);
        String password = "a@b:c/d#e%f;g&h";
        database.run(String.join("\n", engine().readOnlyLogin(database.name(), List.of()))
                .replace("plainquery_reader", user)
                .replace("choose a password", password));
        try (Session reader = engine().open(OpenDatabase.address(database, user), password, BUFFER_BYTES)) {
            assertThat(reader.login().canWrite()).isFalse();
            assertThat(reader.describe(reader.relations()))
                    .usingRecursiveComparison()
                    .ignoringFields("rowEstimate")
                    .isEqualTo(session.describe(session.relations()));
        } finally {
            database.run("DROP USER " + user);
        }
    }

    @Test
    void readsItsOwnTypes() throws SQLException {
        Table visit = session.describe(List.of(new TableName(database.name(), "visit")))
                .getFirst();

        assertThat(visit.columns())
                .extracting(Column::type)
                .containsExactly(
                        ValueType.ENUM,
                        ValueType.BOOLEAN,
                        ValueType.BOOLEAN,
                        ValueType.JSON,
                        ValueType.TIMESTAMP_WITH_ZONE,
                        ValueType.DATE,
                        ValueType.TIMESTAMP,
                        ValueType.INTEGER);
        assertThat(visit.columns().getFirst().enumLabels()).containsExactly("OPEN", "WON'T GO");
        assertThat(rows("SELECT * FROM visit ORDER BY stage")).isEqualTo("""
                [["OPEN",true,true,{"a": 0.10},"2026-04-01T00:30:00Z",null,null,2026],["WON'T GO",5,false,null,null,null,null,null]]""");
    }

    @Test
    void aZeroDateFallsInNoPeriod() throws SQLException {
        Phrasing phrasing = new MysqlPhrasing();

        assertThat(rows("SELECT " + phrasing.year("left_on") + ", " + phrasing.startOf(Phrasing.Span.QUARTER, "left_on")
                        + " FROM visit WHERE stage = 'OPEN'"))
                .isEqualTo("[[null,null]]");
    }

    @Test
    void theServerItselfRefusesAWriteThatLooksLikeAQuery() {
        assertThatThrownBy(() -> rows("SELECT tidy()")).hasMessageContaining("READ ONLY");
    }

    @Test
    void stopsReadingWhenAQuerysOwnLimitIsLarger() throws SQLException {
        assertThat(read(run(
                        "SELECT seq FROM seq_1_to_100000000000 LIMIT 100000000000", 2, Duration.ofMinutes(5), false)))
                .isEqualTo("[[1],[2]]");
        assertThat(rows("SELECT 1")).isEqualTo("[[1]]");
    }

    @Test
    void anAuthorityIsNeverTakenForAFile() {
        Address usual = OpenDatabase.address(database, database.user());
        Address verified = new Address(
                usual.host(),
                usual.port(),
                null,
                usual.database(),
                usual.user(),
                List.of(),
                Address.TlsMode.VERIFY_FULL,
                "authority.pem");

        assertThatThrownBy(() -> engine().open(verified, database.password(), BUFFER_BYTES))
                .hasMessageContaining("no PEM certificate");
    }
}
