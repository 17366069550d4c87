package dev.plainquery.sqlgen.writing;

import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.query.Reply;
import dev.plainquery.events.query.Trail;
import dev.plainquery.sqlgen.prompts.Job;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Puts a job to the rule planner. */
@Singleton
public final class RuleWriting {
    QueryEvent write(Job job) {
        return QueryConcluded.askedBack(job.query(), job.trail(), Reply.of("No model is set to write SQL."));
    }

    /** For when the model has let the job down; empty for a question that the planner cannot answer. */
    public Optional<QueryEvent> standIn(Job job, Trail trail) {
        return Optional.empty();
    }

    Optional<String> reading(Job job) {
        return Optional.empty();
    }
}
