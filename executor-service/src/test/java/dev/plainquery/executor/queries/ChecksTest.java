package dev.plainquery.executor.queries;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.ExecutionFailed;
import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Author;
import dev.plainquery.executor.TestExecutor;
import dev.plainquery.testing.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** The cases of {@code checks.toml}, through the worker on a real database. */
final class ChecksTest {
    private static final TestExecutor EXECUTOR = TestExecutor.USUAL;
    private static final JsonNode CASES = cases();
    private static final TestDatabase GARAGE =
            EXECUTOR.connected(CASES.get("setup").asText());
    private static final TestDatabase DEFINED =
            EXECUTOR.connected(CASES.get("setup").asText());

    private static JsonNode cases() {
        try {
            return new TomlMapper().readTree(DataFiles.text(ChecksTest.class, "checks.toml"));
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }

    @BeforeAll
    static void define() {
        UUID id = EXECUTOR.snapshot(DEFINED).stamp().id();
        TestExecutor.STORE.jdbi().useHandle(handle -> {
            for (JsonNode entry : CASES.get("glossary")) {
                handle.execute(
                        "INSERT INTO glossary VALUES (?, ?, ?)",
                        id,
                        entry.get("term").asText(),
                        entry.toString());
            }
            handle.execute("INSERT INTO knowledge_versions (connection_id, version) VALUES (?, 1)", id);
        });
        EXECUTOR.set(DEFINED, CASES.get("settings").toString());
    }

    @AfterAll
    static void disconnect() {
        EXECUTOR.disconnectAll();
    }

    private static Stream<DynamicTest> each(JsonNode titled, ThrowingConsumer<JsonNode> check) {
        return titled.propertyStream()
                .map(entry -> DynamicTest.dynamicTest(entry.getKey(), () -> check.accept(entry.getValue())));
    }

    private static ExecutionSucceeded byUser(String sql) {
        return new Asking(GARAGE, sql).writtenBy(Author.USER).gives(ExecutionSucceeded.class);
    }

    private static List<String> codes(ExecutionSucceeded answer) {
        return answer.warnings().stream()
                .map(warning -> warning.code().name().toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
    }

    @TestFactory
    Stream<DynamicTest> eachFaultIsFoundAndNoOther() {
        return CASES.get("warns")
                .propertyStream()
                .flatMap(kind -> each(
                        kind.getValue(),
                        sql -> assertThat(codes(byUser(sql.asText()))).containsExactly(kind.getKey())));
    }

    @TestFactory
    Stream<DynamicTest> rightQueriesRaiseNothing() {
        return each(
                CASES.get("right"),
                sql -> assertThat(byUser(sql.asText()).warnings()).isEmpty());
    }

    @TestFactory
    Stream<DynamicTest> theAnswerSaysWhatRanAndWhatIsWrong() {
        return each(CASES.get("says"), pair -> {
            ExecutionSucceeded answer = byUser(pair.get(0).asText());
            assertThat(answer.explanation() + answer.warnings())
                    .contains(pair.get(1).asText());
        });
    }

    @TestFactory
    Stream<DynamicTest> definitionsAreEnforced() {
        return each(CASES.get("defined"), entry -> {
            String question = entry.path("ask").asText("How many?");
            Asking asking = new Asking(DEFINED, entry.get("sql").asText()).answering(question);
            ExecutionSucceeded answer = asking.gives(ExecutionSucceeded.class);
            assertThat(asking.rows()).isEqualTo("[{\"n\":" + entry.get("n") + "}]");
            assertThat(codes(answer).contains("default_filter"))
                    .isEqualTo(entry.path("disclosed").asBoolean(true));
            assertThat(answer.explanation()).contains(entry.path("says").asText(""));

            String remembered = answer.trail().attempts().getLast().sql();
            ExecutionSucceeded again =
                    new Asking(DEFINED, remembered).answering(question).gives(ExecutionSucceeded.class);
            assertThat(again.sql()).isEqualTo(answer.sql());
        });
    }

    @TestFactory
    Stream<DynamicTest> aSharedNameGetsAQuestionBack() {
        return each(CASES.get("namesakes"), entry -> {
            Asking asking = new Asking(GARAGE, entry.get("sql").asText())
                    .answering(entry.get("ask").asText());
            if (entry.has("choice")) {
                assertThat(asking.gives(QueryConcluded.class).reply().choices())
                        .hasSize(3)
                        .contains(entry.get("choice").asText());
            } else {
                assertThat(asking.gives(ExecutionSucceeded.class).warnings()).isEmpty();
            }
        });
    }

    @Test
    void aPersonsOwnSqlGetsNoDefaultFilter() {
        assertThat(new Asking(DEFINED, "SELECT count(*) AS n FROM job")
                        .writtenBy(Author.USER)
                        .answering("How many?")
                        .rows())
                .isEqualTo("[{\"n\":6}]");
    }

    @Test
    void aTermWithoutItsTableGoesBackToTheModel() {
        assertThat(new Asking(DEFINED, "SELECT term('takings') FROM owner")
                        .answering("Takings?")
                        .error()
                        .forModel())
                .contains("needs the table job");
    }

    @Test
    void aFilterOnAHiddenColumnIsNotAppliedAndDoesNotNameIt() {
        EXECUTOR.allow(DEFINED, "clerk", "{\"tables\": {\"job\": {\"hide\": [\"status\"]}}}");
        ExecutionSucceeded answer = new Asking(DEFINED, "SELECT count(*) FROM job")
                .answering("How many?")
                .as(EXECUTOR.caller("clerk", "{}"))
                .gives(ExecutionSucceeded.class);
        assertThat(answer.sql() + answer.warnings()).contains("are included").doesNotContain("status");
    }

    @Test
    void theModelIsToldOnceAndThenTheAnswerWarns() {
        String sql = "SELECT count(*) FROM owner WHERE town = 'Tromso City'";
        ExecutionFailed first = new Asking(GARAGE, sql).gives(ExecutionFailed.class);
        SqlError error = first.trail().attempts().getLast().error();
        assertThat(error.kind()).isEqualTo(SqlErrorKind.SUSPECT);
        assertThat(error.names()).containsExactly("Tromso City");
        assertThat(error.forModel()).contains("\"Tromsø\"");

        Asking second = new Asking(GARAGE, sql).after(first.trail());
        assertThat(codes(second.gives(ExecutionSucceeded.class))).containsExactly("value_not_found");
        assertThat(second.result().description().response()).contains("\"Tromsø\"");
    }

    @Test
    void aTieAndAQueryWithoutRepairStayWithTheCaller() {
        assertThat(codes(new Asking(GARAGE, "SELECT id FROM job ORDER BY fee DESC LIMIT 1")
                        .gives(ExecutionSucceeded.class)))
                .containsExactly("tie_at_limit");
        assertThat(codes(new Asking(GARAGE, "SELECT fee / hours FROM job")
                        .withoutRepair()
                        .gives(ExecutionSucceeded.class)))
                .containsExactly("integer_division");
    }

    @Test
    void storedValuesReachTheModelOnlyAsTheConnectionAllows() {
        assertThat(new Asking(DEFINED, "SELECT id FROM owner WHERE town = 'Bergem'")
                        .error()
                        .forModel())
                .contains("Bergem")
                .doesNotContain("Bergen");
    }

    @Test
    void probesSeeOnlyTheCallersOwnRows() {
        EXECUTOR.allow(GARAGE, "local", "{\"tables\": {\"owner\": {\"rows\": \"town = :town\"}}}");
        Function<String, String> warningsIn =
                town -> new Asking(GARAGE, "SELECT id FROM owner WHERE last_name = 'Dahll'")
                        .writtenBy(Author.USER)
                        .as(EXECUTOR.caller("local", "{\"town\": \"" + town + "\"}"))
                        .gives(ExecutionSucceeded.class)
                        .warnings()
                        .toString();
        assertThat(warningsIn.apply("Bergen")).contains("\"Dahl\"");
        assertThat(warningsIn.apply("Oslo")).contains("that you may see").doesNotContain("\"Dahl\"");
    }

    @Test
    void aSoundQueryIsProbedOnce() {
        TestDatabase database =
                EXECUTOR.connected("CREATE TABLE lap (id int, seconds int); INSERT INTO lap VALUES (1, 50), (2, 60)");
        Asking fastest = new Asking(database, "SELECT id FROM lap ORDER BY seconds LIMIT 1");
        assertThat(fastest.gives(ExecutionSucceeded.class).warnings()).isEmpty();
        database.run("UPDATE lap SET seconds = 50");
        assertThat(fastest.gives(ExecutionSucceeded.class).warnings()).isEmpty();
        assertThat(codes(new Asking(database, "SELECT id AS lap FROM lap ORDER BY seconds LIMIT 1")
                        .gives(ExecutionSucceeded.class)))
                .containsExactly("tie_at_limit");
    }

    @Test
    void aProbeThatFailsCostsNoAnswer() {
        // Only the row after the limit divides by zero.
        assertThat(byUser(
                                "SELECT 1.0 / (hours - 2) FROM (SELECT hours FROM job WHERE id IN (1, 2) ORDER BY hours) j ORDER BY hours LIMIT 1")
                        .rowCount())
                .isOne();
    }
}
