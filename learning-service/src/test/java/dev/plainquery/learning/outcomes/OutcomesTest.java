package dev.plainquery.learning.outcomes;

import static dev.plainquery.learning.Workshop.ADMINISTRATOR;
import static dev.plainquery.learning.Workshop.ANN;
import static dev.plainquery.learning.Workshop.COUNT;
import static dev.plainquery.learning.Workshop.TOTAL;
import static dev.plainquery.learning.Workshop.failed;
import static dev.plainquery.store.lessons.LessonList.COLUMN_MAPPINGS;
import static dev.plainquery.store.lessons.LessonList.FAILED_ATTEMPTS;
import static dev.plainquery.store.lessons.LessonList.FIX_STRATEGIES;
import static dev.plainquery.store.lessons.LessonList.SUCCESSFUL_SOLUTIONS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.ExecutionFailed;
import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Mending;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Strategy;
import dev.plainquery.events.query.Warning;
import dev.plainquery.learning.Workshop;
import dev.plainquery.learning.history.History;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutcomesTest {
    private static final String QUESTION = "What is the turnover?";

    private final Workshop shop = new Workshop();

    @Test
    void redeliveredEventsCountOnce() {
        Query query = shop.query(ADMINISTRATOR, QUESTION);
        Attempt first = failed("SELECT sum(amount) FROM sale", SqlErrorKind.UNKNOWN_COLUMN, "amount");
        QueryEvent failure = new ExecutionFailed(query, Workshop.trail(first), shop.draft(first.sql(), Author.MODEL));
        QueryEvent success = shop.answer(
                query,
                Author.MODEL,
                List.of(),
                first,
                new Attempt(TOTAL, null, List.of(), new Mending(Strategy.FIX_DIRECTLY, "", 1)));

        shop.record(failure, success, success, failure);
        shop.record(success, failure);

        assertThat(shop.reader.since(shop.id, 0).saved()).hasSize(5).allMatch(lesson -> lesson.timesSeen() == 1);
        assertThat(shop.signals).hasSize(1);
        assertThat(shop.history
                        .audit(ADMINISTRATOR, new History.Filter(shop.name, null, null, null, null, null))
                        .entries())
                .hasSize(1);
    }

    @Test
    void aStrategyCountsHowOftenItWorked() {
        Attempt first = failed("SELECT sum(units) FROM sale", SqlErrorKind.TYPE_MISMATCH);
        Mending converting = new Mending(Strategy.CONVERT_TYPES, "", 1);
        Attempt worked = new Attempt("SELECT sum(units::int) FROM sale", null, List.of(), converting);
        Attempt failedAgain = new Attempt(first.sql(), first.error(), List.of(), converting);

        shop.record(shop.answer(shop.query(ADMINISTRATOR, "Units"), Author.MODEL, List.of(), first, worked));
        shop.record(QueryConcluded.failed(
                shop.query(ADMINISTRATOR, "Units"),
                Workshop.trail(first, failedAgain),
                first.error().failure(),
                Author.MODEL));

        assertThat(shop.lessons(FIX_STRATEGIES))
                .containsExactly(new Lesson.FixStrategy(
                        SqlErrorKind.TYPE_MISMATCH,
                        Strategy.CONVERT_TYPES,
                        "`sum(units)` became `sum(units::int)`.",
                        1,
                        2));
    }

    @Test
    void onlyAcknowledgedChangesMoveTheVersionThatQuestionsWaitFor() {
        ExecutionSucceeded answer = shop.answer(ADMINISTRATOR, QUESTION, TOTAL);
        shop.record(answer);
        assertThat(shop.snapshot().stamp().knowledgeVersion()).isZero();

        shop.judge(answer, true, null);
        assertThat(shop.snapshot().stamp().knowledgeVersion()).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void wrongWithdrawsASolutionInEitherOrder(boolean outcomeFirst) {
        ExecutionSucceeded answer = shop.answer(ADMINISTRATOR, QUESTION, TOTAL);
        if (outcomeFirst) {
            shop.record(answer);
            assertThat(shop.stored(COLUMN_MAPPINGS)).hasSize(1);
        }

        shop.judge(answer, false, null);
        shop.record(answer, shop.answer(ADMINISTRATOR, QUESTION, TOTAL));

        assertThat(shop.stored(SUCCESSFUL_SOLUTIONS)).isEmpty();
        assertThat(shop.stored(COLUMN_MAPPINGS)).isEmpty();
        assertThat(shop.stored(FAILED_ATTEMPTS)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCorrectionReplacesASolutionInEitherOrderAndOutranksLaterOutcomes(boolean outcomeFirst) {
        ExecutionSucceeded answer = shop.answer(ADMINISTRATOR, QUESTION, COUNT);
        if (outcomeFirst) {
            shop.record(answer);
        }

        shop.judge(answer, false, TOTAL);
        shop.record(answer, shop.answer(ADMINISTRATOR, QUESTION, "SELECT avg(eur) FROM sale"));

        assertThat(shop.stored(SUCCESSFUL_SOLUTIONS)).singleElement().satisfies(stored -> {
            assertThat(stored.standing()).isEqualTo(Standing.VERIFIED);
            assertThat(((Lesson.Solution) stored.lesson()).sqlQuery()).contains("sum(");
        });
    }

    @Test
    void aLaterVerdictReplacesAnEarlierOne() {
        ExecutionSucceeded answer = shop.answer(ADMINISTRATOR, QUESTION, TOTAL);
        shop.judge(answer, false, null);
        shop.judge(answer, true, null);
        assertThat(shop.stored(FAILED_ATTEMPTS)).isEmpty();
        assertThat(shop.stored(SUCCESSFUL_SOLUTIONS)).hasSize(1);

        shop.judge(answer, false, null);
        assertThat(shop.stored(SUCCESSFUL_SOLUTIONS)).isEmpty();
    }

    @Test
    void anOrdinaryUsersVerdictIsPrivate() {
        shop.judge(shop.answer(ADMINISTRATOR, QUESTION, TOTAL), true, null);

        FeedbackDesk.Receipt receipt = shop.judge(shop.answer(ANN, QUESTION, TOTAL), false, COUNT);

        assertThat(receipt.scope()).isEqualTo(FeedbackDesk.Scope.PRIVATE);
        assertThat(shop.stored(SUCCESSFUL_SOLUTIONS))
                .extracting(
                        stored -> stored.standing() + " " + stored.audience().ownerName())
                .containsExactlyInAnyOrder("VERIFIED null", "CLAIMED ann");
    }

    @Test
    void agreeingWithAVerifiedSolutionLeavesItAsItIs() {
        ExecutionSucceeded answer = shop.answer(ANN, QUESTION, TOTAL);
        shop.judge(answer, true, null);
        String claim = shop.stored(SUCCESSFUL_SOLUTIONS).getFirst().id();
        JsonNode accepted = shop.knowledge.accept(shop.curator(ADMINISTRATOR), SUCCESSFUL_SOLUTIONS.label(), claim);

        shop.judge(answer, true, null);

        assertThat(shop.stored(SUCCESSFUL_SOLUTIONS))
                .extracting(StoredLesson::id)
                .containsExactly(accepted.path("id").asText());
    }

    @Test
    void aCorrectionOutsideTheCallersViewIsRefusedAndChangesNothing() {
        ExecutionSucceeded answer = shop.answer(ANN, QUESTION, TOTAL);
        shop.record(answer);

        assertThatThrownBy(() -> shop.judge(answer, false, "SELECT sum(wage) FROM payroll"))
                .hasMessageContaining("payroll");
        assertThatThrownBy(() -> shop.judge(answer, false, "DELETE FROM sale")).isInstanceOf(FailureException.class);
        assertThat(shop.stored(SUCCESSFUL_SOLUTIONS)).hasSize(1);
    }

    @Test
    void aConfirmedAnswerKeepsItsWarningOfDataLeftOut() {
        Warning leftOut = new Warning(Warning.Code.DATA_LEFT_OUT, "Some rows were left out.");
        shop.judge(
                shop.answer(
                        shop.query(ADMINISTRATOR, QUESTION),
                        Author.MODEL,
                        List.of(leftOut),
                        new Attempt(TOTAL, null, List.of(), null)),
                true,
                null);

        assertThat(((Lesson.Solution) shop.lessons(SUCCESSFUL_SOLUTIONS).getFirst())
                        .reuse()
                        .warnings())
                .containsExactly(leftOut);
    }

    @Test
    void aFullListDropsItsOldestObservedLessons() {
        shop.judge(shop.answer(ADMINISTRATOR, "Sales verified", TOTAL), true, null);
        IntStream.range(0, 10).forEach(number -> shop.record(shop.answer(ADMINISTRATOR, "Sales " + number, TOTAL)));
        long before = shop.reader.since(shop.id, 0).revision();

        shop.housekeeping.run(Instant.now());

        assertThat(shop.lessons(SUCCESSFUL_SOLUTIONS))
                .extracting(lesson -> ((Lesson.Solution) lesson).question())
                .containsExactlyInAnyOrder("Sales verified", "Sales 6", "Sales 7", "Sales 8", "Sales 9");
        assertThat(shop.reader.since(shop.id, before).removed()).hasSize(6);
    }

    @Test
    void aReaderThatMissedPurgedRemovalsStartsAgain() {
        ExecutionSucceeded answer = shop.answer(ADMINISTRATOR, "Total sales", TOTAL);
        shop.record(answer, shop.answer(ADMINISTRATOR, "Number of sales", COUNT));
        long missed = shop.reader.since(shop.id, 0).revision();
        shop.judge(answer, false, null);
        long current = shop.reader.since(shop.id, 0).revision();

        shop.housekeeping.run(Instant.now().plus(Duration.ofHours(2)));

        assertThat(shop.reader.since(shop.id, missed))
                .matches(changes -> changes.whole()
                        && changes.saved().size() == 2
                        && changes.removed().isEmpty());
        assertThat(shop.reader.since(shop.id, current))
                .matches(changes -> !changes.whole() && changes.saved().isEmpty());
    }
}
