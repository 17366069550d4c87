package dev.plainquery.sqlgen.lessons;

import static dev.plainquery.sqlgen.lessons.Classroom.ADMINISTRATOR;
import static dev.plainquery.sqlgen.lessons.Classroom.ANN;
import static dev.plainquery.sqlgen.lessons.Classroom.BEN;
import static dev.plainquery.sqlgen.lessons.Classroom.MODEL;
import static dev.plainquery.sqlgen.lessons.Classroom.OTHER_TENANT;
import static dev.plainquery.sqlgen.lessons.Classroom.TOTAL;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.IntentClassified;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Effort;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Options;
import dev.plainquery.events.query.Trail;
import dev.plainquery.sqlgen.Schemas;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.ProblemKind;
import dev.plainquery.store.lessons.Reuse;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.testing.Queries;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RecallTest {
    private static final String QUESTION = "What are total sales?";
    private static final String OTHER_SQL = "SELECT count(*) FROM sale";

    private final Classroom room = new Classroom();

    @TestFactory
    Stream<DynamicTest> onlyTheSameMeaningIsRecalled() throws IOException {
        JsonNode cases = new TomlMapper()
                .readTree(DataFiles.text(RecallTest.class, "repeats.toml"))
                .path("case");
        return cases.valueStream()
                .map(each -> DynamicTest.dynamicTest(each.path("name").asText(), () -> {
                    Classroom own = new Classroom();
                    String sql = each.path("sql").asText(TOTAL);
                    String[] values = each.path("values")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toArray(String[]::new);
                    Standing standing = each.path("verified").asBoolean() ? Standing.VERIFIED : Standing.OBSERVED;
                    own.teach(
                            ADMINISTRATOR,
                            standing,
                            own.solution(each.path("solved").asText(), sql, values));

                    each.path("repeats")
                            .forEach(asked -> assertThat(own.recall(ADMINISTRATOR, asked.asText()))
                                    .as(asked.asText())
                                    .contains(sql));
                    each.path("others")
                            .forEach(asked -> assertThat(own.recall(ADMINISTRATOR, asked.asText()))
                                    .as(asked.asText())
                                    .isEmpty());
                    each.path("exchanges")
                            .properties()
                            .forEach(asked -> assertThat(own.recall(ADMINISTRATOR, asked.getKey()))
                                    .contains(asked.getValue().asText()));
                }));
    }

    @Test
    void anObservedSolutionTakesNoOtherValue() {
        room.teach(
                ADMINISTRATOR,
                Standing.OBSERVED,
                room.solution("Sales in Oslo", TOTAL + " WHERE town = 'Oslo'", "Oslo"));

        assertThat(room.recall(ADMINISTRATOR, "Sales in Riga")).isEmpty();
    }

    @Test
    void hintsAndGuidanceChangeTheMeaning() {
        room.teach(ADMINISTRATOR, Standing.VERIFIED, room.solution(QUESTION, TOTAL));
        IntentClassified plain = asked(options(null, Effort.QUICK, false), Conversation.NEW);

        assertThat(room.recall(plain, null, MODEL)).contains(TOTAL);
        assertThat(room.recall(asked(options("net of tax", Effort.QUICK, false), Conversation.NEW), null, MODEL))
                .isEmpty();
        assertThat(room.recall(
                        new IntentClassified(plain.query(), plain.trail().withGuidance("only Oslo")), null, MODEL))
                .isEmpty();
    }

    @Test
    void withinAConversationOnlyTheFullMeaningIsLookedUp() {
        room.teach(ADMINISTRATOR, Standing.VERIFIED, room.solution(QUESTION, TOTAL));
        Conversation running = new Conversation(
                List.of(), new Conversation.Previous("Sales in Oslo", null, TOTAL, List.of(), null), null);
        IntentClassified followUp = asked(Queries.DEFAULT_OPTIONS, running);

        assertThat(room.recall(followUp, null, MODEL)).isEmpty();
        assertThat(room.recall(followUp, "What are total sales in Oslo?", MODEL))
                .isEmpty();
        assertThat(room.recall(followUp, QUESTION, MODEL)).contains(TOTAL);
    }

    @Test
    void whatEndsAnObservedSolutionLeavesAVerifiedOne() {
        List<Function<Classroom, Optional<String>>> changes = List.of(
                own -> own.recall(step(own, options(null, Effort.THOROUGH, false)), null, MODEL),
                own -> own.recall(step(own, Queries.DEFAULT_OPTIONS), null, "another-model"),
                own -> {
                    own.glossary = List.of(new GlossaryEntry("1", "sales", "Net of returns", List.of(), null, null));
                    return own.recall(ADMINISTRATOR, QUESTION);
                },
                own -> {
                    own.catalog =
                            Schemas.changing(own.catalog, "sale", "eur", column -> column.withDescription("In cents"));
                    return own.recall(ADMINISTRATOR, QUESTION);
                });
        for (Function<Classroom, Optional<String>> change : changes) {
            for (Standing standing : List.of(Standing.OBSERVED, Standing.VERIFIED)) {
                Classroom own = new Classroom();
                own.teach(ADMINISTRATOR, standing, own.solution(QUESTION, TOTAL));
                assertThat(change.apply(own).isPresent()).isEqualTo(standing == Standing.VERIFIED);
            }
        }
    }

    @Test
    void freshSkipsEvenAVerifiedSolution() {
        room.teach(ADMINISTRATOR, Standing.VERIFIED, room.solution(QUESTION, TOTAL));
        IntentClassified fresh = step(room, options(null, Effort.QUICK, true));

        assertThat(room.recall(fresh, null, MODEL)).isEmpty();
        assertThat(room.lessons.forQuestion(fresh.query(), room.snapshot()).examples())
                .isEmpty();
    }

    @Test
    void onlyAVerifiedSolutionOutlivesItsDay() {
        Instant yesterday = Instant.now().minus(Duration.ofDays(1));
        room.teach(ADMINISTRATOR, Standing.OBSERVED, room.solution(QUESTION, TOTAL), yesterday);
        assertThat(room.recall(ADMINISTRATOR, QUESTION)).isEmpty();

        room.teach(ADMINISTRATOR, Standing.VERIFIED, room.solution(QUESTION, TOTAL), yesterday);
        assertThat(room.recall(ADMINISTRATOR, QUESTION)).contains(TOTAL);
    }

    @Test
    void aSolutionWhoseDatesHaveMovedIsOnlyADatedExample() {
        Reuse then = new Reuse("", LocalDate.of(2020, 3, 1), List.of(), List.of(), null);
        room.teach(
                ADMINISTRATOR,
                Standing.VERIFIED,
                new Lesson.Solution("Sales last month", "", TOTAL, ProblemKind.TOTAL, then));

        assertThat(room.recall(ADMINISTRATOR, "Sales last month")).isEmpty();
        assertThat(room.advice(ADMINISTRATOR, "Sales last month").examples())
                .extracting(Advice.Example::question)
                .containsExactly("Sales last month (asked on 2020-03-01)");
    }

    @Test
    void aUsersLessonsAreTheirsAloneAndAVerifiedOneIsItsViews() {
        room.teach(ANN, Standing.OBSERVED, room.solution(QUESTION, TOTAL));
        assertThat(room.recall(ANN, QUESTION)).contains(TOTAL);
        assertThat(Stream.of(BEN, OTHER_TENANT, ADMINISTRATOR))
                .allMatch(caller -> room.recall(caller, QUESTION).isEmpty());

        room.teach(BEN, Standing.VERIFIED, room.solution(QUESTION, OTHER_SQL));
        assertThat(room.recall(ANN, QUESTION)).contains(OTHER_SQL);
        assertThat(Stream.of(OTHER_TENANT, ADMINISTRATOR))
                .allMatch(caller -> room.recall(caller, QUESTION).isEmpty());
    }

    @Test
    void aUsersRejectionBarsASolutionForThemOnly() {
        room.teach(BEN, Standing.VERIFIED, room.solution(QUESTION, TOTAL));
        room.teach(ANN, Standing.CLAIMED, new Lesson.FailedAttempt(QUESTION, "", TOTAL, "It counts returns.", true));

        assertThat(room.recall(ANN, QUESTION)).isEmpty();
        assertThat(room.advice(ANN, QUESTION).examples()).isEmpty();
        assertThat(room.recall(BEN, QUESTION)).contains(TOTAL);
    }

    @Test
    void aChangeOfSchemaOrRowFilterRetiresASolution() {
        room.teach(ANN, Standing.VERIFIED, room.solution(QUESTION, TOTAL));
        for (String sale : List.of("sale: id, town", "sale: id, town, eur", "sales: id, town, eur integer")) {
            room.catalog = Schemas.catalog(sale);
            assertThat(room.recall(ANN, QUESTION)).as(sale).isEmpty();
        }
        room.catalog = Schemas.catalog("sale: id, eur decimal");
        assertThat(room.recall(ANN, QUESTION)).contains(TOTAL);

        room.policy = new Policy(Map.of("sale", new TableRule("town = :town", List.of(), List.of(), List.of())), false);
        assertThat(room.recall(ANN, QUESTION)).isEmpty();
    }

    private IntentClassified asked(Options options, Conversation conversation) {
        return new IntentClassified(
                room.query(ADMINISTRATOR, QUESTION, options, conversation), Trail.start(Intent.SQL_QUERY));
    }

    private static IntentClassified step(Classroom own, Options options) {
        return new IntentClassified(
                own.query(ADMINISTRATOR, QUESTION, options, Conversation.NEW), Trail.start(Intent.SQL_QUERY));
    }

    private static Options options(String instructions, Effort effort, boolean fresh) {
        return new Options(instructions, effort, Set.of(), 1000, 5, true, fresh, true);
    }
}
