package dev.plainquery.sql.mending;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.CaseFile;
import dev.plainquery.sql.OpenDatabase;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.sql.guard.QueryGuard;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class MenderTest {
    private static final CaseFile CASES = CaseFile.beside(MenderTest.class, "mending.toml");

    private static OpenDatabase database;
    private static QueryGuard guard;

    @BeforeAll
    static void createDatabase() throws SQLException {
        database = OpenDatabase.postgres(CASES.text("setup"));
        guard = database.guard();
    }

    @AfterAll
    static void close() {
        database.close();
    }

    /** Every value of the column: the mender has to pick those that match. */
    private static List<String> storedValues(TableName table, Column column, String text) {
        try {
            return database
                    .read("SELECT \"%s\" FROM \"%s\".\"%s\"".formatted(column.name(), table.schema(), table.name()))
                    .rows()
                    .stream()
                    .map(row -> Json.read(row, JsonNode.class).get(0).asText())
                    .toList();
        } catch (SQLException exception) {
            throw new IllegalStateException(exception);
        }
    }

    @TestFactory
    Stream<DynamicTest> mendsWhatHasOneFix() {
        return CASES.each("mended", entry -> {
            GuardedQuery query = guard.mend(entry.get(0).asText(), MenderTest::storedValues);

            assertThat(database.read(query, "{}").rows())
                    .isNotEmpty()
                    .isEqualTo(database.read(entry.get(1).asText()).rows());
            assertThat(query.fixes()).isNotEmpty();
            assertThat(guard.mend(query.sql(), MenderTest::storedValues).fixes())
                    .isEmpty();
        });
    }

    @TestFactory
    Stream<DynamicTest> joinsByKeysOnlyWhenAsked() {
        return CASES.each("rejoined", entry -> {
            String sql = entry.get(0).asText();
            GuardedQuery query = guard.mendWithJoins(sql, MenderTest::storedValues);

            assertThat(database.read(query, "{}").rows())
                    .isEqualTo(database.read(entry.get(1).asText()).rows());
            assertThat(query.fixes()).extracting(Fix::kind).containsExactly(Fix.Kind.JOIN);
            assertThat(query.fixes().getFirst().corrected()).contains(" JOIN ");
            assertThat(guard.mend(sql, MenderTest::storedValues).fixes()).isEmpty();
        });
    }

    @TestFactory
    Stream<DynamicTest> doesNotGuess() {
        return CASES.each(
                "refused",
                entry -> assertThatThrownBy(() -> guard.mend(entry.asText(), MenderTest::storedValues))
                        .isInstanceOf(RejectedSqlException.class));
    }

    @TestFactory
    Stream<DynamicTest> leavesWhatMayBeMeant() {
        return CASES.each(
                "unchanged",
                entry -> assertThat(guard.mendWithJoins(entry.asText(), MenderTest::storedValues)
                                .fixes())
                        .isEmpty());
    }

    @TestFactory
    Stream<DynamicTest> changesNothingUnlessAsked() {
        return CASES.each("mended", entry -> {
            String sql = entry.get(0).asText();
            try {
                GuardedQuery query = guard.check(sql, false);
                assertThat(query.fixes()).isEmpty();
                assertThat(query.sql())
                        .isNotEqualTo(guard.mend(sql, MenderTest::storedValues).sql());
            } catch (RejectedSqlException refusal) {
                assertThat(refusal.error().kind().mendable()).isTrue();
            }
        });
    }

    @Test
    void saysHowToJoinTheTableThatHasAMissingColumn() {
        assertThatThrownBy(() -> guard.mend("SELECT aisle FROM box b", MenderTest::storedValues))
                .isInstanceOfSatisfying(
                        RejectedSqlException.class,
                        refusal -> assertThat(refusal.error().failure().hint())
                                .contains("JOIN shelf ON shelf.code = b.shelf_code"));
    }

    @Test
    void listsEachFix() {
        String sql = "SELECT TOP 1 sale.s.Towns FROM sales s WHERE town = 'oslo'";

        assertThat(guard.mend(sql, MenderTest::storedValues).fixes())
                .containsExactly(
                        new Fix(Fix.Kind.DIALECT, "TOP 1", "LIMIT 1"),
                        new Fix(Fix.Kind.TABLE_NAME, "sales", "sale"),
                        new Fix(Fix.Kind.QUALIFIER, "sale.s", "s"),
                        new Fix(Fix.Kind.COLUMN_NAME, "Towns", "town"),
                        new Fix(Fix.Kind.LITERAL, "oslo", "Oslo"));
    }
}
