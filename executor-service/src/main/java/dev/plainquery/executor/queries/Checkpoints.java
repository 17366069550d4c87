package dev.plainquery.executor.queries;

import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.QueryPaused;
import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Which approvals a query still needs. One holds for the text that it was given for, and for no other. */
final class Checkpoints {
    private final SqlGenerated event;
    private final ConnectionSettings settings;

    Checkpoints(SqlGenerated event, ConnectionSettings settings) {
        this.event = event;
        this.settings = settings;
    }

    boolean needsSqlApproval(Candidate candidate) {
        boolean asked = event.query().options().checkpoints().contains(Checkpoint.SQL)
                || settings.checkpoints().contains(Checkpoint.SQL);
        return asked && !passed(candidate).contains(Checkpoint.SQL);
    }

    boolean needsEstimate(Candidate candidate) {
        return settings.costThreshold() != null && !passed(candidate).contains(Checkpoint.COST);
    }

    boolean isAffordable(double cost) {
        return settings.costThreshold() == null || cost <= settings.costThreshold();
    }

    QueryPaused forSql(Query query, Candidate candidate) {
        return pause(
                query,
                candidate,
                Checkpoint.SQL,
                "This query is about to run. Approve it, edit it, or say what to change.");
    }

    QueryPaused forCost(Query query, Candidate candidate, double cost, View view) {
        if (Double.isInfinite(cost)) {
            return pause(
                    query,
                    candidate,
                    Checkpoint.COST,
                    "This connection has a cost threshold, and its login may not ask what a query costs. Run it?");
        }
        // An estimate is drawn from every row, those that a policy keeps back included.
        String figures = view.restricted()
                ? ""
                : String.format(Locale.ROOT, " (%,.0f, against %,.0f)", cost, settings.costThreshold());
        return pause(
                query,
                candidate,
                Checkpoint.COST,
                "The database expects this query to cost more than this connection allows without approval" + figures
                        + ". Run it?");
    }

    private QueryPaused pause(Query query, Candidate candidate, Checkpoint checkpoint, String message) {
        Draft draft = event.draft();
        String sql = candidate.guarded().shortSql();
        String mended = candidate.guarded().fixes().stream()
                .map(fix -> " " + fix.written() + " was changed to " + fix.corrected() + ".")
                .collect(Collectors.joining());
        return new QueryPaused(
                query,
                event.trail().withApprovals(new Trail.Approvals(passed(candidate), sql)),
                checkpoint,
                message + mended,
                new Draft(
                        List.of(sql),
                        draft.writtenBy(),
                        draft.verified(),
                        draft.reading(),
                        draft.mending(),
                        draft.warnings()));
    }

    private Set<Checkpoint> passed(Candidate candidate) {
        Trail.Approvals approvals = event.trail().approvals();
        boolean sameText = approvals.sql() != null
                && event.draft().candidates().equals(List.of(approvals.sql()))
                && candidate.guarded().fixes().isEmpty();
        return approvals.passed().stream()
                .filter(checkpoint -> sameText || (checkpoint != Checkpoint.SQL && checkpoint != Checkpoint.COST))
                .collect(Collectors.toSet());
    }
}
