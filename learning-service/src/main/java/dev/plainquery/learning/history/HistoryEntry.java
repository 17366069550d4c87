package dev.plainquery.learning.history;

import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.FinalEvent;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Status;
import dev.plainquery.events.requests.ExportNote;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one query ended.
 *
 * @param sqlQuery the query that ran, or the last that was tried
 * @param rowCount null when nothing ran, and for an export
 * @param exportOf for an export, which runs a query again, that query's id
 */
public record HistoryEntry(
        String queryId,
        String sessionId,
        String connection,
        Instant askedAt,
        Asker caller,
        String question,
        Status status,
        Intent intent,
        @Nullable String sqlQuery,
        @Nullable Author writtenBy,
        List<String> tables,
        @Nullable Integer rowCount,
        @Nullable ErrorCode errorCode,
        @Nullable Verdict feedback,
        @Nullable String exportOf) {

    public record Asker(
            String principal, String name, @Nullable String user, String role) {}

    /** What the asker said of the answer. */
    public record Verdict(
            boolean correct,
            @Nullable String sqlQuery,
            @Nullable String comment) {}

    static HistoryEntry of(FinalEvent ending) {
        Query query = ending.query();
        Caller caller = query.caller();
        Outcome outcome =
                switch (ending) {
                    case ExecutionSucceeded ran ->
                        new Outcome(
                                Status.SUCCESS,
                                ran.sql(),
                                ran.draft().writtenBy(),
                                ran.tables(),
                                ran.resultId() == null ? null : ran.rowCount(),
                                null);
                    case QueryConcluded concluded ->
                        new Outcome(
                                concluded.status(),
                                ending.trail().attempts().isEmpty()
                                        ? null
                                        : ending.trail().attempts().getLast().sql(),
                                concluded.writtenBy(),
                                List.of(),
                                null,
                                concluded.error() == null
                                        ? null
                                        : concluded.error().code());
                };
        return new HistoryEntry(
                query.id(),
                query.sessionId(),
                query.connection().name(),
                query.acceptedAt(),
                new Asker(caller.principal(), caller.name(), caller.user(), caller.role()),
                query.question(),
                outcome.status(),
                ending.trail().intent(),
                outcome.sql(),
                outcome.writtenBy(),
                outcome.tables(),
                outcome.rowCount(),
                outcome.errorCode(),
                null,
                null);
    }

    static HistoryEntry of(ExportNote export, Caller caller) {
        HistoryEntry answer = of(export.answer());
        return new HistoryEntry(
                export.id(),
                answer.sessionId(),
                answer.connection(),
                export.startedAt(),
                new Asker(caller.principal(), caller.name(), caller.user(), caller.role()),
                answer.question(),
                export.status(),
                answer.intent(),
                answer.sqlQuery(),
                answer.writtenBy(),
                answer.tables(),
                null,
                null,
                null,
                answer.queryId());
    }

    /** From a row's {@code entry} and {@code feedback}. */
    static HistoryEntry of(ResultSet row) throws SQLException {
        HistoryEntry entry = Json.read(row.getString("entry"), HistoryEntry.class);
        String feedback = row.getString("feedback");
        return feedback == null
                ? entry
                : entry.with(entry.sqlQuery(), entry.tables(), Json.read(feedback, Verdict.class));
    }

    HistoryEntry withoutSql() {
        return with(
                null, List.of(), feedback == null ? null : new Verdict(feedback.correct(), null, feedback.comment()));
    }

    private HistoryEntry with(@Nullable String newSql, List<String> newTables, @Nullable Verdict newFeedback) {
        return new HistoryEntry(
                queryId,
                sessionId,
                connection,
                askedAt,
                caller,
                question,
                status,
                intent,
                newSql,
                writtenBy,
                newTables,
                rowCount,
                errorCode,
                newFeedback,
                exportOf);
    }

    private record Outcome(
            Status status,
            @Nullable String sql,
            @Nullable Author writtenBy,
            List<String> tables,
            @Nullable Integer rowCount,
            @Nullable ErrorCode errorCode) {}
}
