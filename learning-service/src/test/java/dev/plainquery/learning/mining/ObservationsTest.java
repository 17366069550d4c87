package dev.plainquery.learning.mining;

import static dev.plainquery.learning.Workshop.ADMINISTRATOR;
import static dev.plainquery.learning.Workshop.TOTAL;
import static dev.plainquery.learning.Workshop.failed;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Effort;
import dev.plainquery.events.query.Fix;
import dev.plainquery.events.query.Mending;
import dev.plainquery.events.query.Options;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Strategy;
import dev.plainquery.events.query.Warning;
import dev.plainquery.learning.Workshop;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.Reuse;
import dev.plainquery.store.lessons.StoredLesson;
import dev.plainquery.testing.Queries;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ObservationsTest {
    private static final Workshop SHOP = new Workshop();
    private static final Attempt RAN = new Attempt(TOTAL, null, List.of(), null);

    @TestFactory
    Stream<DynamicTest> aSolvedQuestionIsRead() throws IOException {
        JsonNode cases = new TomlMapper()
                .readTree(DataFiles.text(ObservationsTest.class, "solved.toml"))
                .path("case");
        return cases.valueStream()
                .map(each -> DynamicTest.dynamicTest(each.path("ask").asText(), () -> {
                    List<Lesson> lessons = lessonsOf(SHOP.answer(
                            ADMINISTRATOR,
                            each.path("ask").asText(),
                            each.path("sql").asText()));
                    Lesson.Solution solution = (Lesson.Solution) lessons.getFirst();

                    assertThat(solution.problem().name())
                            .isEqualToIgnoringCase(each.path("problem").asText("total"));
                    assertThat(solution.reuse().validOn() != null)
                            .as("dates move")
                            .isEqualTo(each.path("moves").asBoolean());
                    assertThat(solution.reuse().slots().stream().map(Reuse.Slot::value))
                            .containsExactlyElementsOf(texts(each.path("values")));
                    assertThat(lessons.stream().skip(1).map(ObservationsTest::spelt))
                            .containsExactlyElementsOf(texts(each.path("terms")));
                }));
    }

    @Test
    void thatAQueryRanDoesNotMakeItASolution() {
        Query query = SHOP.query(ADMINISTRATOR, "Total sales");
        Options checkOnly = new Options(null, Effort.QUICK, Set.of(), 10, 5, true, false, false);
        Conversation running =
                new Conversation(List.of(), new Conversation.Previous("Sales", null, TOTAL, List.of(), null), null);
        Attempt skipping = new Attempt(TOTAL, null, List.of(), new Mending(Strategy.SKIP_UNREADABLE, "", 1));

        assertThat(lessonsOf(
                        SHOP.answer(query, Author.MODEL, List.of(new Warning(Warning.Code.RESTRICTED_VIEW, "")), RAN)))
                .hasSize(1);
        assertThat(List.of(
                        SHOP.answer(query, Author.RULES, List.of(), RAN),
                        SHOP.answer(query, Author.MEMORY, List.of(), RAN),
                        SHOP.answer(query, Author.USER, List.of(), RAN),
                        SHOP.answer(query, Author.MODEL, List.of(new Warning(Warning.Code.DOUBLE_COUNTING, "")), RAN),
                        SHOP.answer(query, Author.MODEL, List.of(new Warning(Warning.Code.DATA_LEFT_OUT, "")), RAN),
                        SHOP.answer(query, Author.MODEL, List.of(), skipping),
                        SHOP.answer(
                                Queries.asking(
                                        "Total sales", query.connection(), ADMINISTRATOR, checkOnly, Conversation.NEW),
                                Author.MODEL,
                                List.of(),
                                RAN),
                        SHOP.answer(
                                Queries.asking(
                                        "Only Oslo", query.connection(), ADMINISTRATOR, query.options(), running),
                                Author.MODEL,
                                List.of(),
                                RAN)))
                .allSatisfy(answer -> assertThat(lessonsOf(answer)).isEmpty());
    }

    @Test
    void fixesByCodeTeachNamesAndDialect() {
        List<Fix> fixes = List.of(
                new Fix(Fix.Kind.TABLE_NAME, "Sales", "sale"),
                new Fix(Fix.Kind.COLUMN_NAME, "s.euro", "eur"),
                new Fix(Fix.Kind.DIALECT, "TOP 1", "LIMIT 1"),
                new Fix(Fix.Kind.LITERAL, "'oslo'", "'Oslo'"));

        assertThat(after(new Attempt(TOTAL, null, fixes, null)))
                .containsExactly(
                        new Lesson.NameCorrection("Sales", "sale", null),
                        new Lesson.NameCorrection("euro", "eur", "sale"),
                        new Lesson.DialectLearning("TOP 1", "Write `LIMIT 1`.", "Total sales"));
    }

    @Test
    void aMendByTheModelTeachesTheNameAndTheStrategy() {
        assertThat(after(failed("SELECT sum(amount) FROM sale", SqlErrorKind.UNKNOWN_COLUMN, "amount"), mended(TOTAL)))
                .containsExactly(
                        new Lesson.NameCorrection("amount", "eur", "sale"),
                        new Lesson.FixStrategy(
                                SqlErrorKind.UNKNOWN_COLUMN,
                                Strategy.FIX_DIRECTLY,
                                "`sum(amount)` became `sum(eur)`.",
                                1,
                                1));
        assertThat(after(failed("SELECT sum(eur) FROM orders", SqlErrorKind.UNKNOWN_TABLE, "orders"), mended(TOTAL)))
                .contains(new Lesson.NameCorrection("orders", "sale", null));
        assertThat(after(failed("SELECT total(eur) FROM sale", SqlErrorKind.UNKNOWN_FUNCTION, "total"), mended(TOTAL)))
                .contains(new Lesson.DialectLearning("total", "`total(eur)` became `sum(eur)`.", "Total sales"));
        assertThat(after(
                        failed("SELECT email FROM sale", SqlErrorKind.UNKNOWN_COLUMN, "email"),
                        mended("SELECT email FROM sale s JOIN customer c ON c.id = s.customer_id")))
                .contains(new Lesson.TableRelationship("email", "customer"));
    }

    @Test
    void aRewriteWithSeveralNewColumnsTeachesNoName() {
        assertThat(after(
                        failed("SELECT sum(amount) FROM sale", SqlErrorKind.UNKNOWN_COLUMN, "amount"),
                        mended("SELECT sum(eur), max(units) FROM sale")))
                .noneMatch(Lesson.NameCorrection.class::isInstance);
    }

    private static Attempt mended(String sql) {
        return new Attempt(sql, null, List.of(), new Mending(Strategy.FIX_DIRECTLY, "", 1));
    }

    /** The lessons beside the solution. */
    private static List<Lesson> after(Attempt... attempts) {
        return lessonsOf(SHOP.answer(SHOP.query(ADMINISTRATOR, "Total sales"), Author.MODEL, List.of(), attempts))
                .stream()
                .skip(1)
                .toList();
    }

    private static List<Lesson> lessonsOf(QueryEvent event) {
        return Observations.of(event, SHOP.snapshot()).stream()
                .map(StoredLesson::lesson)
                .toList();
    }

    private static String spelt(Lesson lesson) {
        return lesson instanceof Lesson.ColumnMapping mapping
                ? mapping.term() + " = " + mapping.table() + "." + mapping.column()
                : ((Lesson.TableRelationship) lesson).term() + " in " + ((Lesson.TableRelationship) lesson).table();
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }
}
