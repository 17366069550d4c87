package dev.plainquery.sql.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.CaseFile;
import dev.plainquery.sql.OpenDatabase;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Dialects;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class QueryGuardTest {
    private static final CaseFile CASES = CaseFile.beside(QueryGuardTest.class, "guard.toml");
    private static final CaseFile READS = CaseFile.beside(QueryGuardTest.class, "reads.toml");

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

    @TestFactory
    Stream<DynamicTest> readsKeepTheirRowsAndColumns() {
        return READS.each("same", entry -> {
            OpenDatabase.Result expected = database.read(entry.asText());
            GuardedQuery query = guard.check(entry.asText(), false);

            assertThat(database.read(query.sql())).as(query.sql()).isEqualTo(expected);
            assertThat(database.read(query, "{}")).isEqualTo(expected);
            assertThat(guard.check(query.sql(), false).sql()).isEqualTo(query.sql());
            assertThat(guard.check(entry.asText(), true).fixes()).isEmpty();
        });
    }

    @TestFactory
    Stream<DynamicTest> refusalsNameTheirCause() {
        return CASES.each("refused", entry -> {
            SqlError error = rejection(entry.get(0).asText());

            assertThat(error.kind().name())
                    .as(error.forModel())
                    .isEqualTo(entry.get(1).asText());
            assertThat(error.forModel()).contains(entry.get(2).asText());
        });
    }

    @TestFactory
    Stream<DynamicTest> theTeamsFunctionsAreNeverCalledUnasked() {
        return CASES.each("disguised", entry -> {
            assertThatThrownBy(() -> database.read(entry.asText())).hasMessageContaining("was called");
            assertThatThrownBy(() -> database.read(guard.check(entry.asText(), false), "{}"))
                    .isInstanceOfAny(RejectedSqlException.class, SQLException.class)
                    .hasMessageNotContaining("was called");
        });
    }

    @Test
    void anAdministratorCanAllowTheTeamsOwnFunctions() throws SQLException {
        String sql = "SELECT Doubled(id), public.doubled(1), p.half, 1 === 1 FROM audit, halves(id) p ORDER BY id";

        assertThat(database.read(
                        database.guard("doubled", "public.halves", "===").check(sql, false), "{}"))
                .isEqualTo(database.read(sql));
    }

    @Test
    void noListedFunctionIsVolatileUnlessItOnlyUsesTheClockOrChance() throws SQLException {
        Set<String> harmless = Dialects.of("postgres").grammar().vocabulary().harmlessFunctions();
        List<String> volatileOnes = database
                .read(
                        "SELECT DISTINCT proname FROM pg_proc WHERE provolatile = 'v' AND pronamespace = 'pg_catalog'::regnamespace")
                .rows()
                .stream()
                .map(row -> row.replaceAll("\\W", ""))
                .filter(harmless::contains)
                .toList();

        assertThat(volatileOnes)
                .contains("random")
                .isSubsetOf(
                        "random",
                        "random_normal",
                        "array_sample",
                        "array_shuffle",
                        "gen_random_uuid",
                        "clock_timestamp",
                        "timeofday");
    }

    @Test
    void showsOneClauseToALine() {
        GuardedQuery query = guard.check(
                "with c as (select id from audit where cost>1) select a.id, COUNT(*) n from c left join audit a using(id) group by 1 order by n desc limit 3;",
                false);

        assertThat(query.sql()).isEqualTo("""
                WITH c AS (
                  SELECT id
                  FROM audit
                  WHERE cost > 1
                )
                SELECT a.id, count(*) AS n
                FROM c
                LEFT JOIN audit AS a USING (id)
                GROUP BY 1
                ORDER BY n DESC
                LIMIT 3""");
        assertThat(query.tables()).containsExactly(new TableName("public", "audit"));
        assertThat(query.resolved().columnsRead(query.tables().getFirst()))
                .extracting(Column::name)
                .containsExactly("id", "cost");
    }

    @Test
    void takesLongChainsAndLists() throws SQLException {
        String ors = "SELECT count(*) FROM audit WHERE id = 0" + " OR id = 1".repeat(9000);
        String list = "SELECT count(*) FROM audit WHERE id IN (0" + ", 1".repeat(20_000) + ")";
        String unions = "SELECT sum(n) / 1000 FROM (SELECT 1 AS n" + " UNION ALL SELECT 1".repeat(1500) + ") u";
        String sum = "SELECT 1" + " + 0".repeat(900);

        for (String sql : List.of(ors, list, unions, sum)) {
            assertThat(database.read(guard.check(sql, true), "{}").rows()).containsExactly("[1]");
        }
    }

    @Test
    void takesTheDeepestNestingThatItAllows() throws Exception {
        String subqueries = "SELECT " + "(SELECT ".repeat(100) + "1" + " + 0".repeat(400) + ")".repeat(100);
        String calls = "SELECT " + "abs(0 + 1 * ".repeat(100) + "1" + ")".repeat(100);

        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (String sql : List.of(subqueries, calls)) {
                String executable = threads.submit(
                                () -> guard.check(sql, true).executableSql(Json.MAPPER.createObjectNode()))
                        .get();
                assertThat(database.read(executable).rows()).containsExactly("[1]");
            }
        }
    }

    @Test
    void refusesWhatIsAbsurdlyDeepOrWide() {
        String doubling = IntStream.range(0, 40)
                .mapToObj(step -> ", t%d AS (SELECT *, * FROM t%d)".formatted(step + 1, step))
                .collect(Collectors.joining("", "WITH t0 AS (SELECT 1)", " SELECT 1"));
        String forward = IntStream.range(0, 2000)
                .mapToObj(step -> "t%d AS (TABLE t%d)".formatted(step, step + 1))
                .collect(Collectors.joining(", ", "WITH RECURSIVE ", " SELECT 1"));

        assertThat(List.of(
                        "SELECT " + "(".repeat(101) + "1" + ")".repeat(101),
                        "SELECT " + "(".repeat(50_000),
                        "SELECT " + "NOT ".repeat(20_000) + "true",
                        "SELECT " + "- ".repeat(20_000) + "1",
                        "SELECT " + "CASE WHEN ".repeat(9000),
                        "SELECT ARRAY" + "[".repeat(50_000),
                        "SELECT 1" + "::int".repeat(15_000),
                        "SELECT 1" + " + 1".repeat(20_000),
                        "SELECT 1 BETWEEN 1" + " + 1".repeat(20_000) + " AND 2",
                        "SELECT 1 FROM audit" + " JOIN audit".repeat(8000),
                        "SELECT 1 FROM audit" + " CROSS JOIN audit".repeat(5000),
                        "SELECT 1" + " UNION SELECT 1 EXCEPT SELECT 1".repeat(3000),
                        doubling,
                        forward))
                .allSatisfy(sql -> assertThat(rejection(sql).failure().hint()).isEqualTo("Simplify the query."));
    }

    @Test
    void anyDamagedQueryIsPassedOrRefusedAndNothingElse() {
        Random random = new Random(11);
        List<String> queries = READS.root()
                .get("same")
                .valueStream()
                .flatMap(JsonNode::valueStream)
                .map(JsonNode::asText)
                .toList();
        int passed = 0;
        for (int count = 0; count < 20_000; count++) {
            String first = queries.get(random.nextInt(queries.size()));
            String second = random.nextBoolean() ? first : queries.get(random.nextInt(queries.size()));
            String sql = first.substring(0, random.nextInt(first.length()))
                    + second.substring(random.nextInt(second.length()));
            RejectedSqlException refusal =
                    catchThrowableOfType(RejectedSqlException.class, () -> guard.check(sql, true));
            if (refusal == null) {
                GuardedQuery query = guard.check(sql, true);
                assertThat(guard.check(query.sql(), false).sql()).as(sql).isEqualTo(query.sql());
                assertThat(query.executableSql(Json.MAPPER.createObjectNode())).isNotBlank();
                passed++;
            }
        }
        assertThat(passed).isGreaterThan(500);
    }

    private static SqlError rejection(String sql) {
        RejectedSqlException exception =
                catchThrowableOfType(RejectedSqlException.class, () -> guard.check(sql, false));
        assertThat(exception).as("a refusal").isNotNull();
        return exception.error();
    }
}
