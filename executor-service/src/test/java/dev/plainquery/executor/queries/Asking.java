package dev.plainquery.executor.queries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.events.ExecutionFailed;
import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Effort;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Options;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;
import dev.plainquery.executor.TestExecutor;
import dev.plainquery.store.redis.Results;
import dev.plainquery.testing.Queries;
import dev.plainquery.testing.TestDatabase;
import java.util.List;
import java.util.Set;

/** A draft on its way to the worker, with what a test wants to differ from the usual. */
final class Asking {
    private final TestExecutor executor = TestExecutor.USUAL;
    private final TestDatabase database;
    private final List<String> candidates;
    private Author author = Author.MODEL;
    private Caller caller = Caller.LOCAL;
    private Set<Checkpoint> checkpoints = Set.of();
    private Trail trail = Trail.start(Intent.SQL_QUERY);
    private String question = "";
    private int maxRows = 1000;
    private boolean repair = true;
    private boolean execute = true;

    Asking(TestDatabase database, String... candidates) {
        this.database = database;
        this.candidates = List.of(candidates);
    }

    Asking writtenBy(Author writer) {
        author = writer;
        return this;
    }

    Asking answering(String asked) {
        question = asked;
        return this;
    }

    Asking after(Trail earlier) {
        trail = earlier;
        return this;
    }

    Asking as(Caller asker) {
        caller = asker;
        return this;
    }

    Asking pausingAtSql() {
        checkpoints = Set.of(Checkpoint.SQL);
        return this;
    }

    Asking approved(String sql, Checkpoint... passed) {
        trail = trail.withApprovals(new Trail.Approvals(Set.of(passed), sql));
        return this;
    }

    Asking upTo(int rows) {
        maxRows = rows;
        return this;
    }

    Asking withoutRepair() {
        repair = false;
        return this;
    }

    Asking withoutRunning() {
        execute = false;
        return this;
    }

    SqlGenerated event() {
        Options options = new Options(null, Effort.QUICK, checkpoints, maxRows, 5, repair, false, execute);
        Query query = Queries.asking(question, executor.snapshot(database).stamp(), caller, options, Conversation.NEW);
        return new SqlGenerated(
                query, trail, new Draft(candidates, author, false, Draft.Reading.UNKNOWN, null, List.of()));
    }

    <T extends QueryEvent> T gives(Class<T> type) {
        QueryEvent next = executor.worker.handle(event());
        assertThat(next).isInstanceOf(type);
        return type.cast(next);
    }

    Results.Result result() {
        return executor.results.find(gives(ExecutionSucceeded.class).resultId()).orElseThrow();
    }

    String rows() {
        return result().rowsJson();
    }

    SqlError error() {
        return gives(ExecutionFailed.class).trail().attempts().getLast().error();
    }
}
