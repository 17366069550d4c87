package dev.plainquery.gateway.asking;

import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.events.query.Effort;
import dev.plainquery.events.query.Options;
import dev.plainquery.gateway.http.Fields;
import dev.plainquery.gateway.ledger.QuerySettings;
import dev.plainquery.gateway.signin.OnBehalfOf;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The one request body of every way to ask, as it was sent. */
public record QueryRequest(
        @Nullable String question,
        @Nullable String sqlQuery,
        @Nullable String sessionId,
        @Nullable String connection,
        @Nullable String instructions,
        @Nullable Effort effort,
        @Nullable List<@Nullable Checkpoint> checkpoints,
        @Nullable Integer maxRows,
        @Nullable Boolean repair,
        @Nullable Boolean fresh,
        @Nullable Boolean execute,
        @Nullable OnBehalfOf onBehalfOf) {

    /** What an endpoint makes of the request. */
    public enum Mode {
        ANY,
        WRITE_ONLY,
        GIVEN_SQL
    }

    /** Empty when SQL came alone. */
    String checkedQuestion(Mode mode) {
        String asked = Fields.prose("question", question);
        boolean hasSql = Fields.sql(sqlQuery) != null;
        if (mode == Mode.GIVEN_SQL && !hasSql) {
            throw Fields.invalid("The field \"sql_query\" is missing or empty.");
        }
        if (asked == null && !hasSql) {
            throw new FailureException(
                    ErrorCode.INVALID_REQUEST,
                    "The question is missing or empty.",
                    "Send \"question\", or \"sql_query\" to run given SQL.");
        }
        return Objects.requireNonNullElse(asked, "");
    }

    /** A request can add to its connection's checkpoints, never take one away. */
    Options options(Mode mode, QuerySettings limits, ConnectionSettings connectionSettings) {
        Set<Checkpoint> stops = EnumSet.noneOf(Checkpoint.class);
        stops.addAll(connectionSettings.checkpoints());
        for (Checkpoint wanted : checkpoints == null ? List.<Checkpoint>of() : checkpoints) {
            if (wanted == null || wanted == Checkpoint.COST) {
                throw Fields.invalid("The field \"checkpoints\" may hold plan, sql and error.");
            }
            stops.add(wanted);
        }
        if (maxRows != null && maxRows < 1) {
            throw Fields.invalid("The field \"max_rows\" must be at least 1.");
        }
        return new Options(
                Fields.prose("instructions", instructions),
                Objects.requireNonNullElse(effort, Effort.QUICK),
                stops,
                Math.min(Objects.requireNonNullElse(maxRows, limits.defaultRows()), limits.mostRows()),
                limits.mostAttempts(),
                !Boolean.FALSE.equals(repair),
                Boolean.TRUE.equals(fresh),
                mode != Mode.WRITE_ONLY && !Boolean.FALSE.equals(execute));
    }
}
