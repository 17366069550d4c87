package dev.plainquery.sql.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.sql.CaseFile;
import dev.plainquery.sql.OpenDatabase;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.sql.guard.QueryGuard;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class AccessRulesTest {
    private static final CaseFile CASES = CaseFile.beside(AccessRulesTest.class, "access.toml");
    private static final String ATTRIBUTES = "{\"tenant\": 1, \"tenants\": [1, 5]}";
    private static final TableName ORDERS = new TableName("public", "orders");

    private static OpenDatabase whole;
    private static OpenDatabase copy;
    private static QueryGuard guard;

    @BeforeAll
    static void createDatabases() throws SQLException {
        whole = OpenDatabase.postgres(CASES.text("setup"));
        copy = OpenDatabase.postgres(CASES.text("setup"), CASES.text("visible"));
        guard = whole.guard(new Policy(
                Map.of(
                        "orders", rows("tenant = :tenant"),
                        "attic.orders", rows("tenant = :tenant"),
                        "numbered_orders", rows("tenant IN (:tenants)"),
                        "event", rows("tenant IN (:tenants)"),
                        "note", rows("customer_id IN (SELECT id FROM customer WHERE risk <> 'risk-red')"),
                        "customer",
                                new TableRule(
                                        "tenant IN (:tenants)",
                                        List.of("risk"),
                                        List.of("email", "born"),
                                        List.of("id", "tenant", "name", "email", "born", "risk", "extra"))),
                false));
    }

    @AfterAll
    static void close() {
        whole.close();
        copy.close();
    }

    @TestFactory
    Stream<DynamicTest> givesWhatACopyWithOnlyThePermittedRowsGives() {
        return CASES.each(
                "same",
                entry -> assertThat(whole.read(guard.check(entry.asText(), false), ATTRIBUTES)
                                .sorted())
                        .isEqualTo(copy.read(entry.asText()).sorted()));
    }

    @TestFactory
    Stream<DynamicTest> whatIsWithheldFailsExactlyAsWhatDoesNotExist() {
        return CASES.each("absent", entry -> {
            for (boolean mend : List.of(false, true)) {
                SqlError absent = catchThrowableOfType(
                                RejectedSqlException.class, () -> copy.guard().check(entry.asText(), mend))
                        .error();
                assertThatThrownBy(() -> guard.check(entry.asText(), mend))
                        .isInstanceOfSatisfying(
                                RejectedSqlException.class,
                                refusal -> assertThat(refusal.error()).isEqualTo(absent));
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> attributesAreValuesOfTheColumnsType() {
        return CASES.each("attributes", entry -> {
            GuardedQuery query = ordersUnder(entry.get(0).asText()).check("SELECT count(*) FROM orders", false);
            if (entry.get(2).isNumber()) {
                assertThat(whole.read(query, entry.get(1).asText()).rows()).containsExactly("[" + entry.get(2) + "]");
            } else {
                assertThatThrownBy(() -> whole.read(query, entry.get(1).asText()))
                        .isInstanceOf(RejectedSqlException.class)
                        .hasMessageContaining(entry.get(2).asText())
                        .hasMessageNotContaining("OR true");
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> safeConditionsStillUseIndexes() {
        return CASES.each(
                "indexed",
                entry -> assertThat(whole.cost(guard.check(entry.asText(), false), ATTRIBUTES))
                        .isLessThan(whole.cost(guard.check("SELECT id FROM event", false), ATTRIBUTES) / 5));
    }

    @Test
    void showsNothingOfThePolicy() {
        GuardedQuery query = guard.check("SELECT name FROM customer", false);

        assertThat(query.sql()).isEqualTo("SELECT name\nFROM customer");
        assertThat(query.filtersRows()).isTrue();
        assertThat(guard.check("SELECT 1", false).filtersRows()).isFalse();
    }

    @Test
    void saysWhichMaskedColumnsAQueryReads() {
        assertThat(guard.check("SELECT count(*) FROM customer WHERE email IS NULL", false)
                        .maskedColumns())
                .containsExactly("email");
        assertThat(guard.check("SELECT name FROM customer", false).maskedColumns())
                .isEmpty();
    }

    @Test
    void takesTenThousandIds() throws SQLException {
        String ids = IntStream.range(2, 10_002)
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(",", "{\"ids\": [", "]}"));

        assertThat(whole.read(ordersUnder("id IN (:ids)").check("SELECT id FROM orders", false), ids)
                        .rows())
                .containsExactly("[2]", "[3]");
    }

    @Test
    void checksAFilterBeforeItIsSaved() throws SQLException {
        assertThat(whole.read(guard.rowFilterProbe(ORDERS, "tenant IN (:tenants) OR id = ANY(:ids) OR :all"))
                        .rows())
                .isEmpty();
        assertThat(guard.attributesOf(ORDERS, "tenant = :tenant AND code::text = :myCode"))
                .containsExactly("myCode", "tenant");
        assertThatThrownBy(() -> guard.rowFilterProbe(ORDERS, "tenat = :tenant"))
                .hasMessageContaining("tenat");
        assertThatThrownBy(() -> guard.rowFilterProbe(ORDERS, "true) OR (true")).hasMessageContaining("Syntax error");
        assertThatThrownBy(() -> guard.rowFilterProbe(ORDERS, "pg_sleep(1) IS NULL"))
                .hasMessageContaining("pg_sleep");
        assertThatThrownBy(() -> whole.read(guard.rowFilterProbe(ORDERS, "tenant + 1")))
                .isInstanceOf(SQLException.class);
    }

    @Test
    void aFilterThatNoLongerFitsRefusesWithoutShowingItself() {
        GuardedQuery query = ordersUnder("owner = :tenant")
                .check("SELECT (SELECT count(*) FROM orders) FROM (SELECT 1 AS owner) x", false);

        assertThatThrownBy(() -> whole.read(query, ATTRIBUTES))
                .hasMessageContaining("no longer fits")
                .hasMessageNotContaining("owner");
    }

    @Test
    void theAskerCannotSupplyAColumnThatWasDroppedSinceTheCatalogWasRead() throws SQLException {
        GuardedQuery query =
                guard.check("SELECT (SELECT count(*) FROM orders) FROM (SELECT 1 AS tenant) orders", false);

        try (OpenDatabase altered =
                OpenDatabase.postgres(CASES.text("setup"), "ALTER TABLE orders RENAME tenant TO owner")) {
            assertThatThrownBy(() -> altered.read(query, ATTRIBUTES)).hasMessageContaining("does not exist");
        }
    }

    private static QueryGuard ordersUnder(String filter) {
        return whole.guard(new Policy(Map.of("orders", rows(filter)), false));
    }

    private static TableRule rows(String filter) {
        return new TableRule(filter, List.of(), List.of(), List.of());
    }
}
