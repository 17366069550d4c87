package dev.plainquery.gateway.asking;

import static dev.plainquery.gateway.TestGateway.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.catalog.access.Policy;
import dev.plainquery.events.QueryPaused;
import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;
import dev.plainquery.gateway.TestGateway;
import dev.plainquery.gateway.asking.Decision.Action;
import dev.plainquery.gateway.ledger.QueryState;
import dev.plainquery.gateway.signin.Identity;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DecisionsTest {
    private static final Decision APPROVE = new Decision(Action.APPROVE, null, null, null);

    private final Identity asker = TestGateway.someone("seller");
    private final TestGateway gateway = new TestGateway(Map.of());

    @Test
    void ofDecisionsThatRaceOneCounts() {
        QueryState pause = pausedAt(Checkpoint.SQL);
        gateway.decisions.decide(asker, pause, APPROVE);

        assertThat(refusalOf(() -> gateway.decisions.decide(asker, pause, APPROVE)))
                .isEqualTo(ErrorCode.CONFLICT);
        assertThat(refusalOf(
                        () -> gateway.decisions.decide(asker, pause, new Decision(Action.REJECT, null, null, null))))
                .isEqualTo(ErrorCode.CONFLICT);
        assertThat(gateway.published).filteredOn(SqlGenerated.class::isInstance).hasSize(1);
    }

    @Test
    void aLateDecisionDoesNotAnswerTheNextCheckpoint() {
        QueryState pause = pausedAt(Checkpoint.SQL);

        assertThat(refusalOf(
                        () -> gateway.decisions.decide(asker, pause, new Decision(Action.APPROVE, null, null, "1"))))
                .isEqualTo(ErrorCode.CONFLICT);
    }

    @Test
    void sqlEditedAtTheCostCheckpointHasItsCostWeighedAgain() {
        gateway.decisions.decide(asker, pausedAt(Checkpoint.COST), new Decision(Action.REVISE, null, "SELECT 2", null));

        assertThat(((SqlGenerated) gateway.published.getLast()).trail().approvals())
                .isEqualTo(new Trail.Approvals(Set.of(Checkpoint.SQL), "SELECT 2"));
    }

    @Test
    void aDecisionThatKafkaDidNotTakeCanBeMadeAgain() {
        QueryState pause = pausedAt(Checkpoint.SQL);
        gateway.kafkaIsDown.set(true);
        assertThat(refusalOf(() -> gateway.decisions.decide(asker, pause, APPROVE)))
                .isEqualTo(ErrorCode.SERVICE_UNAVAILABLE);
        gateway.kafkaIsDown.set(false);

        gateway.decisions.decide(asker, gateway.state(pause.query()), APPROVE);

        assertThat(gateway.published.getLast()).isInstanceOf(SqlGenerated.class);
    }

    @Test
    void aQueryResumesUnderTheCurrentPolicyAndNotUnderARoleThatWasLost() {
        QueryState pause = pausedAt(Checkpoint.SQL);
        Identity demoted = new Identity(asker.principal(), asker.name(), "guest", asker.attributes(), List.of());
        assertThat(refusalOf(() -> gateway.decisions.decide(demoted, pause, APPROVE)))
                .isEqualTo(ErrorCode.CONFLICT);

        TestGateway.setPolicy(gateway.connection, Policy.NOTHING);
        Query resumed = gateway.decisions.decide(asker, pause, APPROVE).query();

        assertThat(resumed.connection().catalogVersion())
                .isGreaterThan(pause.query().connection().catalogVersion());
    }

    @Test
    void anUnclearDecisionLeavesTheQueryPaused() {
        QueryState pause = pausedAt(Checkpoint.SQL);
        for (Decision unclear : List.of(
                new Decision(null, null, null, null),
                new Decision(Action.REVISE, " ", null, null),
                new Decision(Action.REVISE, "Use gross", "SELECT 2", null),
                new Decision(Action.APPROVE, null, "SELECT 2", null))) {
            assertThat(refusalOf(() -> gateway.decisions.decide(asker, pause, unclear)))
                    .isEqualTo(ErrorCode.INVALID_REQUEST);
        }
        assertThat(gateway.state(pause.query())).isEqualTo(pause);
    }

    private QueryState pausedAt(Checkpoint checkpoint) {
        Query query = gateway.ask(asker, Map.of());
        gateway.outcomes.record(
                new QueryPaused(query, Trail.start(Intent.SQL_QUERY), checkpoint, "Run it?", Draft.byUser("SELECT 1")));
        return gateway.state(query);
    }
}
