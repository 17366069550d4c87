package dev.plainquery.gateway.answers;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Fix;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Mending;
import dev.plainquery.events.query.Reply;
import dev.plainquery.events.query.Status;
import dev.plainquery.events.query.Strategy;
import dev.plainquery.events.query.Warning;
import dev.plainquery.gateway.ledger.ShownCheckpoint;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What every way of asking returns. */
public record Answer(
        String queryId,
        String sessionId,
        String connection,
        Status status,
        @Nullable Intent intent,
        String question,
        @JsonUnwrapped Writing writing,
        List<String> filteredTables,
        int schemaTokenSize,
        int conversationTokenEstimate,
        @JsonUnwrapped @Nullable Rows rows,
        @JsonUnwrapped Saying saying,
        List<Tried> attempts,
        Spent usage) {
    private static final Set<Integer> STATUSES_BEYOND_THE_QUERY = Set.of(429, 502, 503, 504);

    public record Writing(
            @Nullable String sqlQuery,
            @Nullable Author writtenBy,
            boolean verified,
            @Nullable String explanation,
            List<String> tablesUsed,
            List<Warning> warnings) {
        static Writing of(@Nullable String sql, @Nullable Author writtenBy) {
            return new Writing(sql, writtenBy, false, null, List.of(), List.of());
        }
    }

    /** The data is the executor's JSON, passed on unread. */
    public record Rows(
            List<String> columns,
            @JsonRawValue String data,
            Map<String, String> dataTypes,
            int rowCount,
            boolean truncated,
            @Nullable JsonNode summary) {}

    public record Saying(
            @Nullable String response,
            List<String> choices,
            List<Reply.Source> sources,
            @Nullable ShownCheckpoint checkpoint,
            @Nullable Failure error,
            boolean resultExpired) {
        static Saying of(@Nullable String response) {
            return new Saying(response, List.of(), List.of(), null, null, false);
        }
    }

    public record Tried(
            String sqlQuery,
            @Nullable Failure error,
            @Nullable Mender mendedBy,
            List<Fix> fixes,
            @Nullable Strategy strategy,
            @Nullable String diagnosis,
            @Nullable Double confidence) {
        static Tried of(Attempt attempt) {
            Failure error = attempt.error() == null ? null : attempt.error().failure();
            Mending mending = attempt.mending();
            return mending == null
                    ? new Tried(
                            attempt.sql(),
                            error,
                            attempt.fixes().isEmpty() ? null : Mender.CODE,
                            attempt.fixes(),
                            null,
                            null,
                            null)
                    : new Tried(
                            attempt.sql(),
                            error,
                            Mender.MODEL,
                            attempt.fixes(),
                            mending.strategy(),
                            mending.diagnosis(),
                            mending.confidence());
        }
    }

    public enum Mender {
        CODE,
        MODEL
    }

    public record Spent(int modelCalls, int promptTokens, int completionTokens, long elapsedMs) {}

    /** On the endpoints that wait. */
    public int httpStatus() {
        Failure error = saying.error();
        if (error == null) {
            return 200;
        }
        return STATUSES_BEYOND_THE_QUERY.contains(error.code().httpStatus())
                ? error.code().httpStatus()
                : 422;
    }
}
