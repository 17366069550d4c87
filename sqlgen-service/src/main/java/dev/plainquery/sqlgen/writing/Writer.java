package dev.plainquery.sqlgen.writing;

import dev.plainquery.catalog.TableName;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Reply;
import dev.plainquery.events.query.Stage;
import dev.plainquery.events.query.Trail;
import dev.plainquery.sqlgen.lessons.Advice;
import dev.plainquery.sqlgen.prompts.Consultation;
import dev.plainquery.sqlgen.prompts.Job;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Writes a question's first query: from memory, else by the model, else by rules. */
public final class Writer {
    private final RuleWriting rules;

    public Writer(RuleWriting rules) {
        this.rules = rules;
    }

    public QueryEvent write(
            Job job, Optional<SqlModel> model, Supplier<Optional<Draft>> memory, Supplier<Advice> lessons) {
        job.begin(Stage.RESEARCH, "Reading the schema for tables, values and joins");
        if (job.mustPauseAt(Checkpoint.PLAN)) {
            return PlanCheckpoint.pause(job, rules.reading(job));
        }
        Optional<Draft> remembered = memory.get();
        if (remembered.isPresent()) {
            job.begin(Stage.DESIGN, "Reusing the query that answered this before");
            return new SqlGenerated(job.query(), job.trail(), remembered.get());
        }
        if (model.isEmpty()) {
            job.begin(Stage.DESIGN, "Planning the query by rules");
            return rules.write(job);
        }
        return byModel(job, model.get(), lessons.get());
    }

    private QueryEvent byModel(Job job, SqlModel model, Advice advice) {
        Optional<Proposal> proposal = advice.disputed() ? Optional.empty() : rules.proposal(job);
        List<TableName> proposedTables =
                proposal.map(made -> made.planned().tables()).orElse(List.of());
        Consultation consultation = model.consult(job, advice, job.focus().plus("", proposedTables));
        Written written = Written.by(() -> switch (job.query().options().effort()) {
            case QUICK -> {
                job.begin(Stage.DESIGN, "Asking the model to write the query");
                yield List.of(proposal.map(made -> consultation.askForQuery(made.task(), 0))
                        .orElseGet(consultation::askForQuery));
            }
            case THOROUGH -> ThoroughWriting.ask(consultation, "", proposal);
        });
        Trail trail = consultation.trail();
        return switch (written) {
            case Written.Queries queries ->
                new SqlGenerated(job.query(), trail, model.firstDraft(job, queries.texts(), proposal));
            case Written.Declined declined -> QueryConcluded.askedBack(job.query(), trail, Reply.of(declined.words()));
            case Written.Failed failed ->
                rules.standIn(job, trail)
                        .map(QueryEvent.class::cast)
                        .orElseGet(() -> QueryConcluded.failed(job.query(), trail, failed.failure(), null));
        };
    }
}
