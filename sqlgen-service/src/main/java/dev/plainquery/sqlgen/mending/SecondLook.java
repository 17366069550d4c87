package dev.plainquery.sqlgen.mending;

import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Mending;
import dev.plainquery.events.query.Stage;
import dev.plainquery.events.query.Strategy;
import dev.plainquery.events.query.Warning;
import dev.plainquery.model.Template;
import dev.plainquery.sqlgen.lessons.Advice;
import dev.plainquery.sqlgen.prompts.Consultation;
import dev.plainquery.sqlgen.prompts.Job;
import dev.plainquery.sqlgen.replies.ModelReply;
import dev.plainquery.sqlgen.writing.SqlModel;
import dev.plainquery.sqlgen.writing.Written;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Takes a finding back to the model, once. A suspect query still runs, so unless the model has a better one it is sent
 * again, and its answer carries the finding.
 */
final class SecondLook {
    private static final Template SUSPECT = Template.named(SecondLook.class, "suspect.txt");

    private SecondLook() {}

    static QueryEvent ask(Job job, History history, Optional<SqlModel> model, Supplier<Advice> lessons) {
        // One attempt is kept for sending the suspect query again.
        if (model.isEmpty() || history.attemptsLeft() < 2) {
            return new SqlGenerated(job.query(), job.trail(), history.failed());
        }
        job.begin(Stage.MEND, "A check doubts the result; asking the model to look again");
        Consultation consultation = model.get().consult(job, lessons.get(), Mender.focusOn(job, history));
        String task = SUSPECT.fill(Map.of(
                "sql",
                history.sqlForModel(history.last()),
                "finding",
                history.error().forModel()));
        Draft draft = history.failed();
        if (Written.by(() -> List.of(consultation.askForQuery(task, 0))) instanceof Written.Queries queries) {
            ModelReply.Sql reply = queries.replies().getFirst();
            if (!history.holds(reply.sql())) {
                Mending mending = Escalation.record(Strategy.FIX_DIRECTLY, history.error(), reply);
                draft = model.get()
                        .draft(job, queries.texts(), mending, Disclosures.ofSecondLook(history, reply.sql()));
            }
        }
        return new SqlGenerated(job.query(), consultation.trail(), draft);
    }

    /** The suspect query again, if what has just failed is the model's try at a better one. */
    static Optional<QueryEvent> fallBack(Job job, History history) {
        Draft failed = history.failed();
        return history.beforeLast()
                .filter(earlier -> earlier.error() != null && earlier.error().kind() == SqlErrorKind.SUSPECT)
                .filter(suspect -> history.last().mending() != null
                        && !suspect.sql().equals(history.last().sql()))
                .map(suspect -> new SqlGenerated(
                        job.query(),
                        job.trail(),
                        new Draft(
                                List.of(suspect.sql()),
                                failed.writtenBy(),
                                false,
                                failed.reading(),
                                null,
                                failed.warnings().stream()
                                        .filter(warning -> warning.code() != Warning.Code.VALUE_SWAPPED)
                                        .toList())));
    }
}
