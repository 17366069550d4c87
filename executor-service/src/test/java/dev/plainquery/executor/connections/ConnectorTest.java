package dev.plainquery.executor.connections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.executor.TestExecutor;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.executor.descriptions.Description;
import dev.plainquery.executor.refresh.Refresher;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectorTest {
    private static final TestExecutor EXECUTOR = TestExecutor.USUAL;
    private static final TestDatabase SHOP = TestServers.newDatabase("""
            CREATE TABLE orders (id int PRIMARY KEY, town text, cancelled boolean); INSERT INTO orders VALUES (1, 'Oslo', false);
            COMMENT ON COLUMN orders.town IS 'From the database';
            CREATE SCHEMA attic; CREATE TABLE attic.orders (id int);
            """);

    @AfterEach
    void disconnect() {
        EXECUTOR.disconnectAll();
    }

    @Test
    void oneTenantCannotWriteADescriptionThatOthersWouldRead() {
        TestDatabase database = EXECUTOR.connected("CREATE TABLE note (tenant int)");
        EXECUTOR.allow(
                database, "seller", "{\"curates\": true, \"tables\": {\"note\": {\"rows\": \"tenant = :tenant\"}}}");
        List<Description> written = List.of(new Description("note", null, "Mostly about Quillfeather", null));

        assertThatThrownBy(() -> EXECUTOR.describer.describe(
                        EXECUTOR.snapshot(database), EXECUTOR.caller("seller", "{\"tenant\": 1}"), written))
                .hasMessageContaining("shared by every tenant");
        assertThat(EXECUTOR.table(database, "note").description()).isNull();
    }

    @Test
    void tellsALoginThatCanWriteHowToMakeOneThatCannot() {
        Connector.Reply reply = EXECUTOR.connect(SHOP, Map.of());

        assertThat(reply.databaseInfo().tableCount()).isEqualTo(2);
        assertThat(reply.warnings()).extracting(Connector.Notice::code).containsExactly("login_can_write");
        assertThat(reply.readOnlyLogin()).anyMatch(statement -> statement.contains("attic, public"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            db_type                 | oracle                     | "oracle" is not supported
            db_host                 | ''                         | db_host
            db_host                 | 127.0.0.1/other?options=-c | db_host
            db_host                 | 127.0.0.1,127.0.0.1        | db_host
            db_port                 | 70000                      | db_port
            db_port                 | many                       | db_port
            db_user                 | ' '                        | db_user
            db_password             | wrong                      | password
            db_name                 | absent                     | "absent" does not exist
            name                    | a/b                        | name
            url                     | jdbc:postgresql:x          | "url" is not known
            tls_mode                | maybe                      | tls_mode
            tls_mode                | verify-full                | SSL
            tls_ca                  | authority.pem              | PEM
            share_with_model        | all                        | share_with_model
            time_zone               | Mars/Olympus               | time_zone
            fiscal_year_start_month | 13                         | from 1 to 12
            field_registry          | absent                     | field_registry
            csv_file_base64         | bm90aGluZw==               | headings
            """)
    void refusesWithTheCauseAndStoresNothing(String field, String value, String cause) {
        assertThatThrownBy(() -> EXECUTOR.connect(SHOP, Map.of(field, value)))
                .isInstanceOf(FailureException.class)
                .hasMessageContaining(cause);
        assertThat(EXECUTOR.snapshots.stamps()).isEmpty();
    }

    @Test
    void refusesTheStoreUnderAnyAddressAndLogin() {
        TestDatabase store = TestExecutor.STORE_DATABASE;
        String role = "stranger_" + store.name();
        store.run("CREATE ROLE " + role + " LOGIN PASSWORD 'secret'");

        for (Map<String, ?> changes :
                List.of(Map.of("db_host", "localhost"), Map.of("db_user", role, "db_password", "secret"))) {
            assertThatThrownBy(() -> EXECUTOR.connect(store, changes)).hasMessageContaining("own store");
        }
    }

    @Test
    void readsOnlyTheChosenSchemas() {
        EXECUTOR.connect(SHOP, Map.of("schemas", List.of("attic")));
        Catalog catalog = EXECUTOR.refresher
                .refresh(EXECUTOR.snapshot(SHOP), Refresher.Resampling.CHANGED)
                .whole()
                .catalog();

        assertThat(catalog.tables()).extracting(Table::name).containsExactly(new TableName("attic", "orders"));
        assertThat(catalog.defaultSchema()).isEqualTo("attic");
        assertThatThrownBy(() -> EXECUTOR.connect(SHOP, Map.of("schemas", List.of("Attic"))))
                .hasMessageContaining("\"Attic\"");
    }

    @Test
    void connectingAgainKeepsWhatWasWrittenAndSet() {
        String file = Base64.getEncoder()
                .encodeToString("table,column,description\norders,town,Where it went\nghost,,Gone"
                        .getBytes(StandardCharsets.UTF_8));
        Connector.Reply first = EXECUTOR.connect(SHOP, Map.of("csv_file_base64", file, "share_with_model", "schema"));
        UUID id = EXECUTOR.awaitProfiled(SHOP).stamp().id();
        EXECUTOR.allow(SHOP, "seller", "{\"tables\": {\"orders\": {}}}");

        EXECUTOR.connect(SHOP, Map.of("db_host", "localhost", "time_zone", "Europe/Oslo", "currency", ""));
        Snapshot again = EXECUTOR.snapshot(SHOP);

        assertThat(first.catalogFile().unknown()).containsExactly(new Description("ghost", null, "Gone", 3));
        assertThat(again.stamp().id()).isEqualTo(id);
        assertThat(again.policies()).containsKey("seller");
        assertThat(again.settings().shareWithModel()).isEqualTo(ConnectionSettings.Sharing.SCHEMA);
        assertThat(again.settings().timeZone()).isEqualTo(ZoneId.of("Europe/Oslo"));
        assertThat(townDescription()).isEqualTo("Where it went");

        EXECUTOR.describer.describe(again, Caller.LOCAL, List.of(new Description("orders", "town", "", null)));
        assertThat(townDescription()).isEqualTo("From the database");
    }

    @Test
    void anotherReplicaFollowsANewAddress() {
        TestExecutor other = TestExecutor.with(Map.of());
        EXECUTOR.connect(SHOP, Map.of());
        assertThat(firstTown(other)).isEqualTo("Oslo");

        EXECUTOR.connect(
                TestServers.newDatabase("CREATE TABLE orders AS SELECT 'Riga' AS town"), Map.of("name", SHOP.name()));

        assertThat(firstTown(other)).isEqualTo("Riga");
        other.databases.closeAll();
    }

    @Test
    void deletingClosesTheSessionsOfEveryReplica() {
        TestExecutor other = TestExecutor.with(Map.of());
        EXECUTOR.connect(SHOP, Map.of());
        ConnectionStamp stamp = EXECUTOR.awaitProfiled(SHOP).stamp();
        firstTown(other);
        assertThat(SHOP.rows(TestExecutor.sessionsOn(SHOP))).hasSizeGreaterThan(1);

        EXECUTOR.connector.delete(stamp);
        other.upkeep.tidyAndResume();
        EXECUTOR.upkeep.tidyAndResume();

        await().until(() -> SHOP.rows(TestExecutor.sessionsOn(SHOP)).isEmpty());
    }

    @Test
    void showsOthersNeitherHostNorLoginNorHiddenTables() {
        EXECUTOR.connect(SHOP, Map.of());
        EXECUTOR.allow(SHOP, "seller", "{\"tables\": {\"orders\": {}}}");
        Snapshot snapshot = EXECUTOR.awaitProfiled(SHOP);

        assertThat(Json.write(EXECUTOR.summaries
                        .of(snapshot, EXECUTOR.caller("seller", "{}"))
                        .orElseThrow()))
                .isEqualTo("{\"name\":\"" + SHOP.name()
                        + "\",\"db_type\":\"postgres\",\"table_count\":1,\"profiled\":true,\"curates\":false}");
        assertThat(Json.write(EXECUTOR.summaries.of(snapshot, Caller.LOCAL).orElseThrow()))
                .contains("\"db_user\":\"" + SHOP.user() + "\"", "\"tables_done\":2")
                .doesNotContain(SHOP.password());
    }

    @Test
    void changesOnlyTheSettingsThatAreSent() {
        EXECUTOR.connect(SHOP, Map.of("currency", "EUR", "cost_threshold", "10"));

        ConnectionSettings settings =
                EXECUTOR.set(SHOP, "{\"cost_threshold\": null, \"default_filters\": {\"orders\": \"NOT cancelled\"}}");

        assertThat(settings.currency()).isEqualTo("EUR");
        assertThat(settings.costThreshold()).isNull();
        assertThat(settings.defaultFilters()).containsEntry("orders", "NOT cancelled");
        for (String filter : List.of("absent = 1", "town", "true; DELETE FROM orders", "true UNION SELECT 2")) {
            assertThatThrownBy(() ->
                            EXECUTOR.set(SHOP, Json.write(Map.of("default_filters", Map.of("orders", filter)))))
                    .hasMessageContaining("default filter of \"orders\"");
        }
        assertThatThrownBy(() -> EXECUTOR.set(SHOP, "{\"curency\": \"EUR\"}")).hasMessageContaining("curency");
    }

    private static String townDescription() {
        return EXECUTOR.table(SHOP, "orders").column("town").orElseThrow().description();
    }

    private static String firstTown(TestExecutor executor) {
        return executor.as(Caller.LOCAL, SHOP)
                .read("SELECT town FROM orders", Limits.of(1, Duration.ofMinutes(1)))
                .values()
                .getFirst()
                .getFirst()
                .asText();
    }
}
