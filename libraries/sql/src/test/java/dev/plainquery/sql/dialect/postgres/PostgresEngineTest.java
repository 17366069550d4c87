package dev.plainquery.sql.dialect.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.sql.dialect.Engine;
import dev.plainquery.sql.dialect.EngineSuite;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.BufferOverflow;
import dev.plainquery.sql.dialect.engine.Run;
import dev.plainquery.sql.dialect.engine.Session;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class PostgresEngineTest extends EngineSuite {
    private TestDatabase database;

    @Override
    protected Engine engine() {
        return new PostgresEngine();
    }

    @Override
    protected Server newDatabase(String script) {
        database = TestServers.newDatabase(script);
        // Every test then shows that the database's own defaults do not matter.
        for (String setting :
                List.of("standard_conforming_strings = off", "bytea_output = escape", "IntervalStyle = sql_standard")) {
            database.run("ALTER DATABASE " + database.name() + " SET " + setting);
        }
        return new Server(addressFor(database.user()), database.password());
    }

    private Address addressFor(String user) {
        return Address.of(database.host(), database.port(), database.name(), user);
    }

    @Test
    void readsEveryKindOfRelationAndType() throws SQLException {
        Catalog catalog = new Catalog("public", session.describe(session.relations()));
        Table visit = catalog.labelled("attic.visit").orElseThrow();

        assertThat(catalog.tables())
                .extracting(table -> catalog.label(table.name()))
                .containsExactly("attic.totals", "attic.visit", "audit", "heavy_parcel", "parcel", "shelf");
        assertThat(catalog.labelled("attic.totals").orElseThrow().kind()).isEqualTo(Table.Kind.MATERIALIZED_VIEW);
        assertThat(visit.rowEstimate()).isEqualTo(3);
        assertThat(visit.columns())
                .extracting(Column::type)
                .containsExactly(ValueType.INTEGER, ValueType.ENUM, ValueType.ARRAY);
        assertThat(visit.column("stage").orElseThrow().enumLabels()).containsExactly("OPEN", "ON HOLD");
        assertThat(catalog.labelled("audit").orElseThrow().uniqueKeys())
                .as("partial and computed indexes")
                .isEmpty();
    }

    @Test
    void theSuggestedLoginCanReadAndNotWrite() throws SQLException {
        String role = "reader_" + database.name();
        database.run(String.join("\n", engine().readOnlyLogin(database.name(), List.of("public")))
                .replace("plainquery_reader", role));
        try (Session reader = engine().open(addressFor(role), "choose a password", BUFFER_BYTES)) {
            assertThat(reader.login().canWrite()).isFalse();
            assertThat(reader.relations())
                    .extracting(TableName::name)
                    .containsExactlyInAnyOrder("audit", "heavy_parcel", "parcel", "shelf");
        }
    }

    @Test
    void readsOnlyTheColumnsThatTheLoginMay() throws SQLException {
        String role = "narrow_" + database.name();
        database.run(
                "CREATE ROLE " + role + " LOGIN PASSWORD 'a@b:c/d#e%f;g&h'; GRANT SELECT (kg) ON parcel TO " + role);
        try (Session narrow = engine().open(addressFor(role), "a@b:c/d#e%f;g&h", BUFFER_BYTES)) {
            assertThat(narrow.describe(narrow.relations())).singleElement().satisfies(parcel -> {
                assertThat(parcel.columns()).extracting(Column::name).containsExactly("kg");
                assertThat(parcel.primaryKey()).isEmpty();
            });
        }
    }

    @Test
    void appliesTheConnectionsTimeZone() throws SQLException {
        for (String zone : List.of("Asia/Kolkata", "+05:30")) {
            Duration limit = Duration.ofMinutes(1);
            Run run = new Run(
                    "SELECT (timestamptz '2026-04-01 20:00+00')::timestamp",
                    "public",
                    ZoneId.of(zone),
                    1,
                    limit,
                    limit,
                    false);
            assertThat(read(run)).isEqualTo("[[\"2026-04-02T01:30:00\"]]");
        }
    }

    @Test
    void givesUpOnALockedTable() throws SQLException {
        try (var holder = database.connect();
                var statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute("LOCK TABLE shelf");
            Run run = new Run(
                    "SELECT * FROM shelf",
                    "public",
                    ZoneOffset.UTC,
                    1,
                    Duration.ofMinutes(5),
                    Duration.ofMillis(50),
                    false);
            assertThatThrownBy(() -> read(run)).hasMessageContaining("lock timeout");
        }
    }

    @Test
    void refusesToHoldMoreThanItsBuffer() {
        assertThatThrownBy(() -> rows("SELECT repeat('x', 100000) FROM generate_series(1, 100)"))
                .isInstanceOf(BufferOverflow.class);
    }

    @Test
    void namesAnUnknownHost() {
        SQLException refused = new SQLException("The connection attempt failed.", new UnknownHostException());
        assertThat(engine().signInFailure(refused, addressFor("anyone")).message())
                .contains(database.host(), "not known");
    }
}
