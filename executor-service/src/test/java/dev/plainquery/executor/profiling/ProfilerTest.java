package dev.plainquery.executor.profiling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.ColumnProfile.Coverage;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.executor.TestExecutor;
import dev.plainquery.executor.refresh.Refresher;
import dev.plainquery.store.connections.StoredValues;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ProfilerTest {
    private static final TestExecutor EXECUTOR = TestExecutor.USUAL;

    @AfterEach
    void disconnect() {
        EXECUTOR.disconnectAll();
    }

    @Test
    void profilesColumnsAndKeepsSecretsOut() {
        TestDatabase database = EXECUTOR.connected("""
                CREATE TABLE sale (id int, shop text, eur numeric, sold_on date, api_token text, contact text, memo text);
                INSERT INTO sale VALUES
                  (1, 'North', 9.5, '2026-05-03', 'abc', 'a@example.org', 'gift'), (2, 'North', 10, 'infinity', 'def', 'b@example.org', 'rush'),
                  (3, 'South', NULL, '2025-01-01', 'ghi', 'none', 'late'), (4, 'North', 'NaN', NULL, 'jkl', NULL, 'ask c@example.org');
                CREATE VIEW broken AS SELECT shop::int FROM sale;
                """);
        Table sale = EXECUTOR.table(database, "sale");

        assertThat(sale.rowEstimate()).isEqualTo(4);
        assertThat(sale.columns())
                .extracting(Column::semanticType)
                .containsExactly(
                        SemanticType.IDENTIFIER,
                        SemanticType.CATEGORY,
                        SemanticType.AMOUNT,
                        SemanticType.DATE,
                        SemanticType.SENSITIVE,
                        SemanticType.SENSITIVE,
                        SemanticType.ENTITY);
        assertThat(profile(sale, "shop"))
                .isEqualTo(new ColumnProfile(0.5, 0, null, null, List.of("North", "South"), Coverage.ALL));
        assertThat(profile(sale, "eur")).isEqualTo(new ColumnProfile(1, 0.25, "9.5", "10", List.of(), Coverage.NONE));
        assertThat(profile(sale, "sold_on").maximum()).isEqualTo("2026-05-03");
        assertThat(profile(sale, "memo").coverage()).isEqualTo(Coverage.SOME);
        assertThat(Json.write(sale)).doesNotContain("example.org", "abc");
        assertThat(values(database))
                .isEqualTo(Map.of("shop", List.of("North", "South"), "memo", List.of("gift", "late", "rush")));
    }

    @Test
    void findsARareValueInATableLargerThanTheSample() {
        TestDatabase database = EXECUTOR.connected("""
                CREATE TABLE visit AS SELECT n AS id, CASE n WHEN 29999 THEN 'Rare' ELSE 'Usual' END AS place FROM generate_series(1, 30000) n;
                ANALYZE visit;
                CREATE VIEW all_visits AS SELECT place AS viewed FROM visit;
                """);

        assertThat(values(database).get("place")).containsExactly("Rare", "Usual");
        assertThat(profile(EXECUTOR.table(database, "visit"), "place").coverage())
                .isEqualTo(Coverage.ALL);
        assertThat(profile(EXECUTOR.table(database, "visit"), "place").commonValues())
                .containsExactly("Usual", "Rare");
        assertThat(profile(EXECUTOR.table(database, "all_visits"), "viewed").coverage())
                .isEqualTo(Coverage.SOME);
    }

    @Test
    void infersOnlyTheKeysThatNamesAndDataAgreeOn() {
        TestDatabase database = EXECUTOR.connected("""
                CREATE TABLE customers (id int, name text); INSERT INTO customers VALUES (1, 'a'), (2, 'b'), (3, 'c');
                CREATE TABLE countries (code text); INSERT INTO countries VALUES ('NO'), ('LV');
                CREATE TABLE product (id int); INSERT INTO product VALUES (1), (2);
                CREATE TABLE depot (id int); INSERT INTO depot VALUES (1), (1), (2);
                CREATE TABLE rating (id int); INSERT INTO rating VALUES (1), (2);
                CREATE TABLE carrier (id int PRIMARY KEY);
                CREATE TABLE orders (id int, billing_customer_id int, country text, product_id int, depot_id int, carrier_id int, rating int, parent_id int);
                INSERT INTO orders VALUES (1, 1, 'NO', 7, 1, 1, 1, NULL), (2, 1, 'LV', 8, 2, 1, 2, 1);
                CREATE TABLE refund (customer_id int);
                CREATE TABLE complaint (cust_id int); INSERT INTO complaint VALUES (1), (1), (3);
                CREATE TABLE seller AS SELECT md5('a') AS id; CREATE TABLE listing AS SELECT md5('a') AS seller_id;
                CREATE TABLE author (aid int); INSERT INTO author VALUES (1), (2);
                CREATE TABLE writes (aid int); INSERT INTO writes VALUES (1), (2);
                CREATE TABLE invoice (ref_no int PRIMARY KEY); INSERT INTO invoice VALUES (1), (2);
                CREATE TABLE ticket (ref_no int PRIMARY KEY); INSERT INTO ticket VALUES (1), (2);
                CREATE TABLE reminder (ref_no int); INSERT INTO reminder VALUES (1), (1);
                """);

        assertThat(keys(database))
                .containsExactlyInAnyOrder(
                        "orders[billing_customer_id] customers[id]",
                        "orders[country] countries[code]",
                        "complaint[cust_id] customers[id]",
                        "orders[parent_id] orders[id]",
                        "writes[aid] author[aid]",
                        "listing[seller_id] seller[id]");

        database.run("CREATE TABLE parcel AS SELECT 1 AS shipper_id");
        refresh(database, Refresher.Resampling.CHANGED);
        database.run("CREATE TABLE shipper AS SELECT 1 AS id; DROP TABLE countries");
        refresh(database, Refresher.Resampling.CHANGED);
        assertThat(keys(database))
                .contains("parcel[shipper_id] shipper[id]", "writes[aid] author[aid]")
                .noneMatch(key -> key.contains("countries"));
    }

    @Test
    void movesTheVersionOnlyForADifference() {
        TestDatabase database = EXECUTOR.connected(
                "CREATE TABLE pet (kind text, name text); INSERT INTO pet VALUES ('cat', 'Tom'); CREATE TABLE bowl (id int)");
        Snapshot before = EXECUTOR.snapshot(database);

        assertThat(refresh(database, Refresher.Resampling.ALL).stamp()).isEqualTo(before.stamp());

        database.run("ALTER TABLE pet DROP COLUMN name; INSERT INTO pet VALUES ('dog')");
        Snapshot after = refresh(database, Refresher.Resampling.CHANGED);
        assertThat(values(database)).isEqualTo(Map.of("kind", List.of("cat", "dog"), "name", List.of()));
        assertThat(after.whole().catalog().labelled("bowl").orElseThrow())
                .isSameAs(before.whole().catalog().labelled("bowl").orElseThrow());
    }

    @Test
    void anotherReplicaResumesWhatOneLeft() {
        TestExecutor stopped = TestExecutor.with(Map.of());
        stopped.profiler.stop();
        TestDatabase database = TestServers.newDatabase("CREATE TABLE pet AS SELECT 'cat' AS kind");
        stopped.connect(database, Map.of());
        assertThat(EXECUTOR.isProfiled(database)).isFalse();

        EXECUTOR.upkeep.tidyAndResume();
        EXECUTOR.awaitProfiled(database);

        assertThat(values(database)).containsEntry("kind", List.of("cat"));
    }

    @Test
    void refreshesOnScheduleOncePerInterval() {
        TestExecutor hourly = TestExecutor.with(Map.of("refresh_interval", Duration.ofHours(1)));
        TestDatabase database = EXECUTOR.connected("");
        TestExecutor.STORE_DATABASE.run("UPDATE connections SET refreshed_at = now() - interval '2 hours'");

        database.run("CREATE TABLE first (id int)");
        hourly.upkeep.refreshDue();
        database.run("CREATE TABLE second (id int)");
        hourly.upkeep.refreshDue();

        assertThat(EXECUTOR.awaitProfiled(database).whole().catalog().tables())
                .extracting(table -> table.name().name())
                .containsExactly("first");
        hourly.databases.closeAll();
    }

    private static Snapshot refresh(TestDatabase database, Refresher.Resampling resampling) {
        EXECUTOR.refresher.refresh(EXECUTOR.snapshot(database), resampling);
        return EXECUTOR.awaitProfiled(database);
    }

    private static ColumnProfile profile(Table table, String column) {
        return table.column(column).orElseThrow().profile();
    }

    private static Map<String, List<String>> values(TestDatabase database) {
        Map<String, List<String>> values = new HashMap<>();
        ConnectionStamp stamp = EXECUTOR.snapshot(database).stamp();
        new StoredValues(TestExecutor.STORE)
                .forEachChanged(
                        stamp.id(), 0, stamp.catalogVersion(), column -> values.put(column.column(), column.values()));
        return values;
    }

    private static List<String> keys(TestDatabase database) {
        return EXECUTOR.snapshot(database).whole().catalog().tables().stream()
                .flatMap(table -> table.foreignKeys().stream())
                .map(key ->
                        key.from().name() + key.fromColumns() + " " + key.to().name() + key.toColumns())
                .toList();
    }
}
