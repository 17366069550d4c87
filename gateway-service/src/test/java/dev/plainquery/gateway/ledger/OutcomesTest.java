package dev.plainquery.gateway.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.QueryPaused;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Stage;
import dev.plainquery.events.query.Trail;
import dev.plainquery.gateway.TestGateway;
import dev.plainquery.gateway.asking.Decision;
import dev.plainquery.gateway.signin.Identity;
import dev.plainquery.store.redis.Progress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutcomesTest {
    private final Identity asker = TestGateway.someone("admin");
    private final TestGateway gateway = new TestGateway(Map.of());

    @Test
    void ofEndingsThatRaceOneCountsAndMakesOneExchange() {
        Query query = gateway.ask(asker, Map.of());
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, 20)
                    .forEach(
                            n -> threads.execute(() -> gateway.outcomes.record(gateway.success(query, "SELECT " + n))));
        }
        String first = gateway.answer(query).get("sql_query").asText();
        gateway.outcomes.cancel(new QueryState.Running(query));

        assertThat(gateway.answer(query).get("sql_query").asText()).isEqualTo(first);
        Conversation next =
                gateway.ask(asker, Map.of("session_id", query.sessionId())).conversation();
        assertThat(next.recent()).hasSize(1);
        assertThat(next.previous().sql()).isEqualTo(first);
    }

    @Test
    void rowsKeepEveryDigit() {
        Query query = gateway.ask(asker, Map.of());
        gateway.outcomes.record(gateway.success(query, "SELECT 1"));

        assertThat(Json.write(gateway.answers.of(gateway.state(query))))
                .contains("\"data\":[{\"city\":\"Pune\",\"sum\":12345678901234567890.10}]");
    }

    @Test
    void rowsThatHaveExpiredAreNotShownAsAnEmptyResult() {
        Query query = gateway.ask(asker, Map.of());
        gateway.outcomes.record(new ExecutionSucceeded(
                query,
                Trail.start(Intent.SQL_QUERY),
                Draft.byUser("SELECT 1"),
                "SELECT 1",
                "",
                List.of(),
                "gone",
                1,
                List.of()));

        assertThat(gateway.answer(query).get("result_expired").asBoolean()).isTrue();
        assertThat(gateway.answer(query).has("data")).isFalse();
    }

    @Test
    void aCancelledQueryStaysCancelledStopsItsWorkersAndReachesHistory() {
        Query query = gateway.ask(asker, Map.of());
        gateway.outcomes.cancel(gateway.state(query));
        gateway.outcomes.record(gateway.success(query, "SELECT 1"));

        assertThat(gateway.answer(query).get("status").asText()).isEqualTo("cancelled");
        assertThatThrownBy(() -> new Progress(TestGateway.REDIS).begin(query, Stage.EXECUTE, "Running"))
                .isInstanceOf(Progress.QueryEnded.class);
        await().untilAsserted(() -> assertThat(gateway.published.getLast())
                .isEqualTo(QueryConcluded.cancelled(query, Trail.start(Intent.AMBIGUOUS))));
    }

    @Test
    void theSweepEndsWhatIsOverdueAndLeavesWhatIsPaused() {
        TestGateway hurried = new TestGateway(Map.of("query.deadline", "1ms"));
        Query lost = hurried.ask(asker, Map.of());
        Query paused = hurried.ask(asker, Map.of());
        hurried.outcomes.record(pauseOf(paused));

        await().until(() -> Instant.now().isAfter(paused.deadline().plusMillis(1)));
        hurried.outcomes.timeOutOverdue();
        // As a sweep would that read the query just before it paused.
        hurried.outcomes.timeOut(new QueryState.Running(paused));

        assertThat(hurried.answer(lost).at("/error/code").asText()).isEqualTo("timed_out");
        assertThat(hurried.answers.of(hurried.state(lost)).httpStatus()).isEqualTo(504);
        assertThat(hurried.answer(paused).get("status").asText()).isEqualTo("awaiting_decision");
    }

    @Test
    void aPauseExpires() {
        TestGateway impatient = new TestGateway(Map.of("pause.lifetime", "1ms"));
        Query query = impatient.ask(asker, Map.of());
        impatient.outcomes.record(pauseOf(query));

        await().untilAsserted(() -> {
            impatient.outcomes.timeOutOverdue();
            assertThat(impatient.answer(query).at("/error/message").asText()).contains("Nobody decided");
        });
    }

    @Test
    void aPauseThatIsDeliveredAgainDoesNotPauseAgain() {
        Query query = gateway.ask(asker, Map.of());
        gateway.outcomes.record(pauseOf(query));
        gateway.outcomes.record(pauseOf(query));
        gateway.decisions.decide(asker, gateway.state(query), new Decision(Decision.Action.APPROVE, null, null, null));
        gateway.outcomes.record(pauseOf(query));

        assertThat(gateway.state(query)).isInstanceOf(QueryState.Running.class);
        assertThat(gateway.ledger.stepsAfter(query.id(), null))
                .filteredOn(step -> step.fields().containsKey("checkpoint"))
                .hasSize(1);
    }

    @Test
    void anAnswerStillArrivesAfterRedisLostItsQuery() {
        Query query = gateway.ask(asker, Map.of());
        gateway.ledger.withdraw(query.id(), null);
        gateway.outcomes.record(gateway.success(query, "SELECT 1"));

        assertThat(gateway.ledger.own(query.id(), asker)).isInstanceOf(QueryState.Ended.class);
    }

    private static QueryPaused pauseOf(Query query) {
        return new QueryPaused(query, Trail.start(Intent.SQL_QUERY), Checkpoint.PLAN, "Counts orders.", null);
    }
}
