package dev.plainquery.gateway.answers;

import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Reply;
import dev.plainquery.events.query.Status;
import dev.plainquery.events.query.Trail;
import dev.plainquery.events.query.Usage;
import dev.plainquery.gateway.answers.Answer.Rows;
import dev.plainquery.gateway.answers.Answer.Saying;
import dev.plainquery.gateway.answers.Answer.Writing;
import dev.plainquery.gateway.conversations.Tokens;
import dev.plainquery.gateway.ledger.QueryState;
import dev.plainquery.gateway.ledger.ShownCheckpoint;
import dev.plainquery.store.redis.Results;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a query's state into its answer. */
@Singleton
public final class Answers {
    private static final Saying EXPIRED = new Saying(
            "The rows are no longer kept. Ask again, or export the result.", List.of(), List.of(), null, null, true);

    private final Results results;

    public Answers(Results results) {
        this.results = results;
    }

    public Answer of(QueryState state) {
        return switch (state) {
            case QueryState.Running running ->
                answer(state, null, Status.RUNNING, Writing.of(null, null), null, Saying.of(null));
            case QueryState.Paused pause -> paused(pause);
            case QueryState.Ended ended ->
                switch (ended.event()) {
                    case ExecutionSucceeded success -> succeeded(ended, success);
                    case QueryConcluded conclusion -> concluded(ended, conclusion);
                };
        };
    }

    private static Answer paused(QueryState.Paused pause) {
        ShownCheckpoint checkpoint = ShownCheckpoint.of(pause);
        Draft draft = pause.event().draft();
        Writing writing = draft == null
                ? Writing.of(null, null)
                : new Writing(
                        checkpoint.sqlQuery(),
                        draft.writtenBy(),
                        draft.verified(),
                        draft.reading().explanation(),
                        List.of(),
                        draft.warnings());
        Saying saying = new Saying(checkpoint.message(), List.of(), List.of(), checkpoint, null, false);
        return answer(pause, pause.event().trail(), Status.AWAITING_DECISION, writing, null, saying);
    }

    private Answer succeeded(QueryState.Ended ended, ExecutionSucceeded success) {
        Draft draft = success.draft();
        Writing writing = new Writing(
                success.sql(),
                draft.writtenBy(),
                draft.verified(),
                success.explanation(),
                success.tables(),
                success.warnings());
        Results.Result result = success.resultId() == null
                ? null
                : results.find(success.resultId()).orElse(null);
        if (result == null) {
            return answer(
                    ended,
                    success.trail(),
                    Status.SUCCESS,
                    writing,
                    null,
                    success.resultId() == null ? Saying.of(success.explanation()) : EXPIRED);
        }
        Results.Description about = result.description();
        Rows rows = new Rows(
                about.columns(),
                result.rowsJson(),
                about.dataTypes(),
                about.rowCount(),
                about.truncated(),
                about.summary());
        return answer(ended, success.trail(), Status.SUCCESS, writing, rows, Saying.of(about.response()));
    }

    private static Answer concluded(QueryState.Ended ended, QueryConcluded conclusion) {
        List<Attempt> attempts = conclusion.trail().attempts();
        String sql = conclusion.error() == null || attempts.isEmpty()
                ? null
                : attempts.getLast().sql();
        Reply reply = conclusion.reply();
        Saying saying = new Saying(reply.text(), reply.choices(), reply.sources(), null, conclusion.error(), false);
        return answer(
                ended, conclusion.trail(), conclusion.status(), Writing.of(sql, conclusion.writtenBy()), null, saying);
    }

    /** A running query has no trail here: it travels with the events. */
    private static Answer answer(
            QueryState state,
            @Nullable Trail known,
            Status status,
            Writing writing,
            @Nullable Rows rows,
            Saying saying) {
        Query query = state.query();
        Trail trail = known == null ? Trail.start(Intent.AMBIGUOUS) : known;
        Usage usage = trail.usage();
        Instant until = state instanceof QueryState.Ended ended ? ended.at() : Instant.now();
        return new Answer(
                query.id(),
                query.sessionId(),
                query.connection().name(),
                status,
                known == null ? null : known.intent(),
                query.question(),
                writing,
                trail.offer().tables(),
                trail.offer().schemaTokens(),
                Tokens.in(query.conversation()),
                rows,
                saying,
                trail.attempts().stream().map(Answer.Tried::of).toList(),
                new Answer.Spent(
                        usage.modelCalls(),
                        usage.promptTokens(),
                        usage.completionTokens(),
                        Math.max(0, Duration.between(query.acceptedAt(), until).toMillis())));
    }
}
