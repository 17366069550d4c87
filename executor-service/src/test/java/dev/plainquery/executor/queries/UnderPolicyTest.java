package dev.plainquery.executor.queries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.ExecutionFailed;
import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Warning;
import dev.plainquery.events.requests.ValueLookup;
import dev.plainquery.executor.TestExecutor;
import dev.plainquery.executor.policies.Previews;
import dev.plainquery.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the executor's own parts give away under a policy. The guard's rewriting has its own tests. */
class UnderPolicyTest {
    private static final TestExecutor EXECUTOR = TestExecutor.USUAL;
    private static final String CUSTOMERS = """
            CREATE TYPE tier AS ENUM ('gold', 'basic');
            CREATE TABLE customer (id int, tenant int, name text, tier tier, nickname text, risk text, code text);
            INSERT INTO customer VALUES (1, 1, 'Alder 5%', 'basic', 'Al', 'amber', '1'), (2, 2, 'Aldous', 'gold', 'Dus', 'red', 'zebra');
            CREATE TABLE payroll (id int);
            """;
    private static final String POLICY = """
            {"tables": {"public.customer": {"rows": "tenant = :tenant", "hide": ["risk"], "mask": ["nickname"]}}}""";
    private static final Caller SELLER = EXECUTOR.caller("seller", "{\"tenant\": 1}");
    private static TestDatabase shop;

    @BeforeAll
    static void connect() {
        shop = EXECUTOR.connected(CUSTOMERS);
        EXECUTOR.allow(shop, "seller", POLICY);
    }

    @AfterAll
    static void disconnect() {
        EXECUTOR.disconnectAll();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                            | "tables" is missing
            {"tables": {"Customer": {}}}                                  | no table "Customer"
            {"tables": {"customer": null}}                                | is null
            {"tables": {"customer": {"row": "true"}}}                     | is not known
            {"tables": {"customer": {"hide": ["Risk"]}}}                  | no column "Risk"
            {"tables": {"customer": {"rows": ""}}}                        | row filter of "customer"
            {"tables": {"customer": {"rows": "owner = :user"}}}           | owner
            {"tables": {"customer": {"rows": "name = 1"}}}                | operator does not exist
            {"tables": {"customer": {"rows": "true) OR (true"}}}          | row filter of "customer"
            {"tables": {"customer": {}, "public.customer": {}}}           | twice
            {"tables": {"attic.*": {}}}                                   | "attic"
            {"tables": {"public.*": {"hide": ["risk"]}}}                  | whole schema
            {"tables": {"public.*": {"rows": "tenant = :tenant"}}}        | row filter of "payroll"
            """)
    void refusesAPolicyThatDoesNotFit(String policy, String cause) {
        assertThatThrownBy(() -> EXECUTOR.allow(shop, "other", policy))
                .isInstanceOf(FailureException.class)
                .hasMessageContaining(cause);
        assertThat(EXECUTOR.snapshot(shop).policies()).doesNotContainKey("other");
    }

    @Test
    void warnsThatRowsWereKeptBack() {
        Asking asking = new Asking(shop, "SELECT count(*) FROM customer").as(SELLER);

        assertThat(asking.rows()).isEqualTo("[{\"count\":1}]");
        assertThat(asking.gives(ExecutionSucceeded.class).warnings())
                .extracting(Warning::code)
                .containsExactly(Warning.Code.RESTRICTED_VIEW);
    }

    @Test
    void warnsThatAMaskedColumnReadsAsMissing() {
        Asking asking = new Asking(shop, "SELECT count(*) FROM customer WHERE nickname IS NULL").as(SELLER);

        assertThat(asking.gives(ExecutionSucceeded.class).warnings())
                .anyMatch(warning -> warning.message().contains("masks nickname"));
    }

    @Test
    void aLaterColumnIsHiddenUntilThePolicyIsSavedAgain() {
        TestDatabase database = EXECUTOR.connected(CUSTOMERS);
        EXECUTOR.allow(database, "seller", POLICY);
        database.run("ALTER TABLE customer ADD COLUMN salary int DEFAULT 9");
        Asking asking = new Asking(database, "SELECT salary FROM customer").as(SELLER);

        assertThat(asking.error().kind()).isEqualTo(SqlErrorKind.UNKNOWN_COLUMN);
        EXECUTOR.allow(database, "seller", POLICY);
        assertThat(asking.rows()).isEqualTo("[{\"salary\":9}]");
    }

    @Test
    void errorsQuoteNeitherOtherRowsNorThePolicy() {
        TestDatabase database = EXECUTOR.connected(CUSTOMERS);
        EXECUTOR.allow(
                database,
                "seller",
                "{\"tables\": {\"customer\": {\"rows\": \"code::int = :tenant\", \"hide\": [\"code\"]}}}");
        assertThat(Json.write(new Asking(database, "SELECT id FROM customer")
                        .as(SELLER)
                        .error()))
                .doesNotContain("zebra", "code::");
        assertThat(new Asking(shop, "SELECT name, count(*) FROM customer")
                        .as(SELLER)
                        .error()
                        .failure()
                        .message())
                .contains("name", "GROUP BY");

        EXECUTOR.allow(
                database,
                "seller",
                "{\"tables\": {\"customer\": {\"rows\": \"risk = 'amber'\", \"hide\": [\"risk\"]}}}");
        database.run("ALTER TABLE customer RENAME risk TO risks");
        assertThat(Json.write(new Asking(database, "SELECT id FROM customer")
                        .as(SELLER)
                        .gives(QueryConcluded.class)
                        .trail()))
                .doesNotContain("risk", "amber");
    }

    @Test
    void looksUpOnlyTheCallersOwnValues() {
        ValueLookup lookup = new ValueLookup(List.of(
                new ValueLookup.Probe("customer", "name", List.of("Alder 5%", "Aldous", "x' OR '1' = '1"), true),
                new ValueLookup.Probe("customer", "name", List.of("ALD"), false),
                new ValueLookup.Probe("customer", "name", List.of("A%r", "_"), false),
                new ValueLookup.Probe("customer", "tier", List.of("gold", "basic", "absent"), true),
                new ValueLookup.Probe("customer", "nickname", List.of("Al"), true),
                new ValueLookup.Probe("customer", "risk", List.of("amber"), true),
                new ValueLookup.Probe("payroll", "id", List.of("1"), true)));

        assertThat(EXECUTOR.values.find(EXECUTOR.as(SELLER, shop), lookup).values())
                .containsExactly(
                        List.of("Alder 5%"),
                        List.of("Alder 5%"),
                        List.of(),
                        List.of("basic"),
                        List.of(),
                        List.of(),
                        List.of());
        assertThat(new Asking(shop, "SELECT id FROM customer WHERE name = 'aldous'")
                        .as(SELLER)
                        .gives(ExecutionFailed.class)
                        .trail()
                        .toString())
                .contains("'aldous'")
                .doesNotContain("Aldous");
    }

    @Test
    void previewsWhatARoleSees() {
        Previews previews = new Previews(EXECUTOR.guarded, EXECUTOR.attributes);
        Snapshot snapshot = EXECUTOR.snapshot(shop);
        Previews.Preview preview = previews.of(
                snapshot,
                Caller.LOCAL,
                "seller",
                new Previews.Request(Json.MAPPER.createObjectNode().put("tenant", 1), null));

        assertThat(preview.attributesNeeded()).containsExactly("tenant");
        assertThat(Json.write(preview))
                .contains("Alder 5%", "\"nickname\":null")
                .doesNotContain("Aldous", "zebra", "risk", "payroll", "\"Al\"");
        assertThat(previews.of(snapshot, Caller.LOCAL, "seller", new Previews.Request(null, null))
                        .samples()
                        .getFirst()
                        .error()
                        .code())
                .isEqualTo(ErrorCode.MISSING_ATTRIBUTE);
    }
}
