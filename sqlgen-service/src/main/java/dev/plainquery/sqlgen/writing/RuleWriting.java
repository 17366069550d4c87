package dev.plainquery.sqlgen.writing;

import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Stage;
import dev.plainquery.events.query.Trail;
import dev.plainquery.sqlgen.planner.NamesakeFinder;
import dev.plainquery.sqlgen.planner.Outcome;
import dev.plainquery.sqlgen.planner.PlanRequest;
import dev.plainquery.sqlgen.planner.RulePlanner;
import dev.plainquery.sqlgen.prompts.Job;
import dev.plainquery.store.lessons.Literals;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Puts a job to the rule planner. */
@Singleton
public final class RuleWriting {
    private final RulePlanner planner;
    private final NamesakeFinder namesakes;

    public RuleWriting(RulePlanner planner, NamesakeFinder namesakes) {
        this.namesakes = namesakes;
        this.planner = planner;
    }

    /** The query, or what the planner did not understand. */
    QueryEvent write(Job job) {
        return switch (plan(job)) {
            case Outcome.Planned planned -> generated(job, job.trail(), planned);
            case Outcome.Declined declined -> QueryConcluded.askedBack(job.query(), job.trail(), declined.reply());
        };
    }

    /** For when the model or memory has let the job down; empty for a question that the planner cannot answer. */
    public Optional<SqlGenerated> standIn(Job job, Trail trail) {
        job.begin(Stage.DESIGN, "Trying the rule planner instead");
        return plan(job) instanceof Outcome.Planned planned
                ? Optional.of(generated(job, trail, planned))
                : Optional.empty();
    }

    Optional<String> reading(Job job) {
        return plan(job) instanceof Outcome.Planned planned ? Optional.of(planned.explanation()) : Optional.empty();
    }

    /** The planner takes its values from the data, so a model that may read none gets no query that picks one. */
    Optional<Proposal> proposal(Job job) {
        return planner.draft(request(job))
                .filter(planned -> job.library().indexes().sharesValues() || !Literals.quoteData(planned.sql()))
                .map(planned ->
                        new Proposal(planned, new QueryTexts(job.dialect().grammar())));
    }

    private Outcome plan(Job job) {
        return planner.plan(request(job));
    }

    private PlanRequest request(Job job) {
        String hints = job.hints();
        return new PlanRequest(
                job.query().question(),
                hints.isBlank() ? null : hints,
                job.query().conversation(),
                job.library().indexes().view(),
                job.settings(),
                job.dialect(),
                job.today(),
                job.library().values(),
                lookup -> namesakes.find(job.query(), lookup));
    }

    private static SqlGenerated generated(Job job, Trail trail, Outcome.Planned planned) {
        Draft.Reading reading = new Draft.Reading(planned.explanation(), planned.meaning(), planned.plan(), null);
        return new SqlGenerated(
                job.query(),
                trail.withOffer(job.offerOf(planned.tables(), 0)),
                new Draft(List.of(planned.sql()), Author.RULES, false, reading, null, List.of()));
    }
}
