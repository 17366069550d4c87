package dev.plainquery.gateway.asking;

import dev.plainquery.events.ExecutionFailed;
import dev.plainquery.events.IntentClassified;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.QueryPaused;
import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;
import dev.plainquery.gateway.http.Fields;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a person says at a checkpoint.
 *
 * @param checkpointId the checkpoint that they were looking at
 */
public record Decision(
        @Nullable Action action,
        @Nullable String feedback,
        @Nullable String sqlQuery,
        @Nullable String checkpointId) {
    public enum Action {
        APPROVE,
        REVISE,
        REJECT
    }

    /** The event that takes the query on from its pause; empty when it is rejected. */
    Optional<QueryEvent> next(QueryPaused pause, Query query) {
        String advice = Fields.prose("feedback", feedback);
        String sql = Fields.sql(sqlQuery);
        if (action == null) {
            throw Fields.invalid("The field \"action\" must be approve, revise or reject.");
        }
        return switch (action) {
            case REJECT -> Optional.empty();
            case APPROVE -> {
                if (advice != null || sql != null) {
                    throw Fields.invalid(
                            "Approving changes nothing. To send \"feedback\" or \"sql_query\", use the action revise.");
                }
                yield Optional.of(approved(pause, query));
            }
            case REVISE -> {
                if (sql != null && advice == null) {
                    yield Optional.of(edited(pause, query, sql));
                }
                if (sql != null || advice == null) {
                    throw Fields.invalid("To revise, send either \"feedback\" or \"sql_query\".");
                }
                yield Optional.of(advised(pause, query, advice));
            }
        };
    }

    private static QueryEvent approved(QueryPaused pause, Query query) {
        Trail trail = pause.trail();
        return switch (pause.checkpoint()) {
            case PLAN -> new IntentClassified(query, passing(trail, Checkpoint.PLAN));
            case ERROR -> new ExecutionFailed(query, passing(trail, Checkpoint.ERROR), draftOf(pause));
            case SQL, COST -> {
                Trail seen = approving(trail, draftOf(pause).candidates().getFirst());
                yield new SqlGenerated(query, passing(seen, pause.checkpoint()), draftOf(pause));
            }
        };
    }

    /** Whoever writes SQL has approved it, but has not seen what it costs. */
    private static QueryEvent edited(QueryPaused pause, Query query, String sql) {
        Trail trail = approving(pause.trail(), sql);
        return new SqlGenerated(
                query,
                pause.checkpoint() == Checkpoint.COST ? trail : passing(trail, pause.checkpoint()),
                Draft.byUser(sql));
    }

    private static QueryEvent advised(QueryPaused pause, Query query, String advice) {
        Trail trail = pause.trail().withGuidance(advice);
        return switch (pause.checkpoint()) {
            case ERROR -> new ExecutionFailed(query, passing(trail, Checkpoint.ERROR), draftOf(pause));
            case PLAN, SQL, COST -> {
                if (query.question().isEmpty()) {
                    throw Fields.invalid(
                            "This query has no question to write again. Send the changed SQL as \"sql_query\".");
                }
                // The text stays, unapproved, so that the writer sees which query the advice is about.
                Set<Checkpoint> kept = trail.approvals().passed().stream()
                        .filter(Checkpoint.ERROR::equals)
                        .collect(Collectors.toSet());
                String shown = pause.draft() == null
                        ? null
                        : pause.draft().candidates().getFirst();
                yield new IntentClassified(
                        query, passing(trail.withApprovals(new Trail.Approvals(kept, shown)), Checkpoint.PLAN));
            }
        };
    }

    /** An approval of cost does not carry over to another text. */
    private static Trail approving(Trail trail, String sql) {
        boolean isSame = sql.equals(trail.approvals().sql());
        Set<Checkpoint> kept = trail.approvals().passed().stream()
                .filter(passed -> isSame || passed != Checkpoint.COST)
                .collect(Collectors.toSet());
        return passing(trail.withApprovals(new Trail.Approvals(kept, sql)), Checkpoint.SQL);
    }

    private static Trail passing(Trail trail, Checkpoint checkpoint) {
        Set<Checkpoint> passed = EnumSet.of(checkpoint);
        passed.addAll(trail.approvals().passed());
        return trail.withApprovals(new Trail.Approvals(passed, trail.approvals().sql()));
    }

    private static Draft draftOf(QueryPaused pause) {
        return Objects.requireNonNull(pause.draft(), "Only the plan checkpoint has no SQL");
    }
}
