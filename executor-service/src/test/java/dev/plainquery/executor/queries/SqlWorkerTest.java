package dev.plainquery.executor.queries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plainquery.events.ExecutionFailed;
import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.QueryPaused;
import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.events.query.Fix;
import dev.plainquery.events.query.Warning;
import dev.plainquery.executor.TestExecutor;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.sql.dialect.engine.Rows;
import dev.plainquery.store.connections.Snapshots;
import dev.plainquery.store.redis.Progress;
import dev.plainquery.store.redis.Results;
import dev.plainquery.testing.TestDatabase;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SqlWorkerTest {
    private static final TestExecutor EXECUTOR = TestExecutor.USUAL;
    private static final String SALES = """
            CREATE TABLE sale (id int PRIMARY KEY, town text, eur numeric, units text, email text, tags text[], extra jsonb);
            INSERT INTO sale VALUES (1, 'Oslo', 10.50, '1', 'first', '{a}', '[1]'), (2, 'Tromsø', 20, 'n/a', 'second', NULL, NULL), (3, 'Genève', 40, '4', NULL, NULL, NULL);
            """;
    private static TestDatabase shop;

    @BeforeAll
    static void connect() {
        shop = EXECUTOR.connected(SALES);
    }

    @AfterAll
    static void disconnect() {
        EXECUTOR.disconnectAll();
    }

    @Test
    void storesTheRowsWithTheirDescription() {
        Results.Result result = new Asking(shop, "SELECT town, eur AS town, tags, extra FROM sale ORDER BY id")
                .upTo(1)
                .result();

        assertThat(result.rowsJson())
                .isEqualTo("[{\"town\":\"Oslo\",\"town_2\":10.50,\"tags\":[\"a\"],\"extra\":[1]}]");
        assertThat(result.description().dataTypes())
                .isEqualTo(Map.of("town", "scalar", "town_2", "scalar", "tags", "array", "extra", "array"));
        assertThat(result.description().truncated()).isTrue();
        assertThat(new Asking(shop, "SELECT id FROM sale")
                        .upTo(3)
                        .result()
                        .description()
                        .truncated())
                .isFalse();
        assertThat(new Asking(shop, "SELECT id FROM sale WHERE id = 0").rows()).isEqualTo("[]");
    }

    @Test
    void cutsAnAnswerAtItsSizeInBytes() {
        Rows rows = EXECUTOR.as(Caller.LOCAL, shop)
                .read("SELECT town FROM sale ORDER BY id", Limits.of(10, Duration.ofMinutes(1)));

        assertThat(RowsJson.of(rows, 36).json()).isEqualTo("[{\"town\":\"Oslo\"},{\"town\":\"Tromsø\"}]");
        assertThat(RowsJson.of(rows, 35).json()).isEqualTo("[{\"town\":\"Oslo\"}]");
        assertThat(RowsJson.of(rows, 35).rows().truncated()).isTrue();
        assertThatThrownBy(() -> RowsJson.of(rows, 10)).hasMessageContaining("first row");
    }

    @Test
    void mendsAModelsNamesAndLiteralsButNotAPersonsLiterals() {
        ExecutionSucceeded mended =
                new Asking(shop, "SELECT eur FROM sales WHERE town = 'geneve'").gives(ExecutionSucceeded.class);

        assertThat(mended.sql()).contains("'Genève'");
        assertThat(mended.trail().attempts().getLast().fixes())
                .extracting(Fix::kind)
                .containsExactlyInAnyOrder(Fix.Kind.TABLE_NAME, Fix.Kind.LITERAL);
        assertThat(new Asking(shop, "SELECT eur FROM sale WHERE town = 'oslo'")
                        .writtenBy(Author.USER)
                        .rows())
                .isEqualTo("[]");
        assertThat(new Asking(shop, "SELECT id FROM sale WHERE town = Oslo")
                        .writtenBy(Author.USER)
                        .rows())
                .isEqualTo("[{\"id\":1}]");
        assertThat(new Asking(shop, "SELECT eur FROM sales")
                        .writtenBy(Author.MEMORY)
                        .error()
                        .kind())
                .isEqualTo(SqlErrorKind.UNKNOWN_TABLE);
    }

    @Test
    void concludesWhereMendingIsOffOrCannotHelp() {
        assertThat(new Asking(shop, "SELECT eur FROM sales")
                        .withoutRepair()
                        .gives(QueryConcluded.class)
                        .error()
                        .code())
                .isEqualTo(ErrorCode.INVALID_SQL);
        assertThat(new Asking(shop, "DELETE FROM sale")
                        .gives(QueryConcluded.class)
                        .error()
                        .code())
                .isEqualTo(ErrorCode.UNSAFE_SQL);

        TestDatabase gone = EXECUTOR.connected(SALES);
        shop.run("ALTER DATABASE " + gone.name() + " ALLOW_CONNECTIONS false");
        shop.rows(TestExecutor.sessionsOn(gone).replace("state", "pg_terminate_backend(pid, 60000)"));
        assertThat(new Asking(gone, "SELECT eur FROM sale")
                        .gives(QueryConcluded.class)
                        .error()
                        .code())
                .isEqualTo(ErrorCode.DATABASE_UNAVAILABLE);
    }

    @Test
    void checksWithoutRunning() {
        assertThat(new Asking(shop, "SELECT units::int FROM sale")
                        .withoutRunning()
                        .gives(ExecutionSucceeded.class)
                        .resultId())
                .isNull();
        assertThat(new Asking(shop, "SELECT town, count(*) FROM sale")
                        .withoutRunning()
                        .error()
                        .kind())
                .isEqualTo(SqlErrorKind.GROUPING);
    }

    @Test
    void showsTheModelAValueOnlyWhereTheConnectionSharesIt() {
        TestDatabase database = EXECUTOR.connected(SALES);
        assertThat(new Asking(database, "SELECT units::int FROM sale").error().forModel())
                .contains("n/a");
        assertThat(new Asking(database, "SELECT email::int FROM sale").error().forModel())
                .doesNotContain("first");

        EXECUTOR.set(database, "{\"share_with_model\": \"schema\"}");
        SqlError error = new Asking(database, "SELECT units::int FROM sale").error();

        assertThat(error.failure().message()).contains("n/a");
        assertThat(error.forModel()).doesNotContain("n/a");
        assertThat(new Asking(database, "SELECT round(eur::float8, 1) FROM sale")
                        .error()
                        .forModel())
                .contains("round(double precision, integer)");
    }

    @Test
    void answersWithTheResultThatMostCandidatesGive() {
        ExecutionSucceeded answer = new Asking(
                        shop,
                        "SELECT count(*), max(id) + 1 FROM sale",
                        "SELECT absent FROM sale",
                        "SELECT sum(eur), count(*) FROM sale",
                        "SELECT count(id) AS n, sum(eur)::float8 AS total FROM sale")
                .gives(ExecutionSucceeded.class);

        assertThat(answer.trail().attempts())
                .singleElement()
                .extracting(Attempt::sql)
                .asString()
                .contains("sum(eur), count(*)");
        assertThat(answer.explanation()).contains("2 of 4");
        assertThat(answer.warnings()).extracting(Warning::code).containsExactly(Warning.Code.CANDIDATES_DISAGREE);
        assertThat(new Asking(shop, "SELECT id FROM sale WHERE id = 0", "SELECT id FROM sale WHERE id = 1").rows())
                .isEqualTo("[{\"id\":1}]");
        assertThat(new Asking(shop, "SELECT 1 AS n", "SELECT 2 AS n", "select 2 as n").rows())
                .isEqualTo("[{\"n\":2}]");
    }

    @Test
    void runsOnlyTheTextThatWasApproved() {
        QueryPaused paused = new Asking(shop, "SELECT absent FROM sale", "SELECT max(id) FROM sales")
                .pausingAtSql()
                .gives(QueryPaused.class);
        String shown = paused.draft().candidates().getFirst();

        assertThat(paused.checkpoint()).isEqualTo(Checkpoint.SQL);
        assertThat(new Asking(shop, shown)
                        .pausingAtSql()
                        .approved(shown, Checkpoint.SQL)
                        .rows())
                .isEqualTo("[{\"max\":3}]");
        assertThat(new Asking(shop, "SELECT min(id) FROM sale")
                        .pausingAtSql()
                        .approved(shown, Checkpoint.SQL)
                        .gives(QueryPaused.class)
                        .trail()
                        .approvals()
                        .passed())
                .isEmpty();
        String needsMending = "SELECT id FROM sales";
        new Asking(shop, needsMending)
                .pausingAtSql()
                .approved(needsMending, Checkpoint.SQL)
                .gives(QueryPaused.class);
    }

    @Test
    void asksBeforeACostlyQuery() {
        TestDatabase database = EXECUTOR.connected(SALES + "ANALYZE");
        EXECUTOR.set(database, "{\"cost_threshold\": 100}");
        QueryPaused paused =
                new Asking(database, "SELECT count(*) FROM generate_series(1, 100000)").gives(QueryPaused.class);
        String shown = paused.draft().candidates().getFirst();

        assertThat(paused.checkpoint()).isEqualTo(Checkpoint.COST);
        assertThat(new Asking(database, shown).approved(shown, Checkpoint.COST).rows())
                .isEqualTo("[{\"count\":100000}]");
        assertThat(new Asking(database, "SELECT count(*) FROM sale").rows()).isEqualTo("[{\"count\":3}]");
    }

    @Test
    void cancellingStopsTheStatement() {
        SqlGenerated event = new Asking(
                        shop, "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n")
                .event();
        var handling = CompletableFuture.supplyAsync(() -> EXECUTOR.worker.handle(event), Thread::startVirtualThread);
        String running = TestExecutor.sessionsOn(shop) + " AND state = 'active' AND query LIKE '%RECURSIVE%'";
        await().until(() -> !shop.rows(running).isEmpty());

        EXECUTOR.worker.stop(event.query().id());

        assertThatThrownBy(handling::join).hasCauseInstanceOf(Progress.QueryEnded.class);
        assertThat(shop.rows(running)).isEmpty();
    }

    @Test
    void catchesUpWithTheDatabaseBeforeMending() {
        TestDatabase database = EXECUTOR.connected(SALES);

        database.run("CREATE TABLE sales AS SELECT 7 AS id");
        assertThat(new Asking(database, "SELECT id FROM sales").rows()).isEqualTo("[{\"id\":7}]");

        database.run("ALTER TABLE sales ADD COLUMN fresh int DEFAULT 8");
        assertThat(new Asking(database, "SELECT fresh FROM sales")
                        .withoutRepair()
                        .rows())
                .isEqualTo("[{\"fresh\":8}]");

        database.run("ALTER TABLE sales RENAME TO takings; DROP TABLE sale");
        ExecutionFailed failed = new Asking(database, "SELECT id FROM sales").gives(ExecutionFailed.class);
        assertThat(failed.trail().attempts().getLast().error().forModel()).contains("takings");
        assertThat(new Snapshots(TestExecutor.STORE)
                        .atLeast(failed.query().connection())
                        .whole()
                        .catalog()
                        .labelled("takings"))
                .isPresent();
    }
}
