package dev.plainquery.sqlgen.mending;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Mending;
import dev.plainquery.events.query.Strategy;
import dev.plainquery.sqlgen.replies.ModelReply;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Chooses how to go about the next attempt, and records how it went about it. */
final class Escalation {
    private static final Map<String, String> DIAGNOSES = DataFiles.pairs(Escalation.class, "diagnoses.txt");

    private Escalation() {}

    /**
     * Each failure moves one step up, past the steps that cannot help its kind of error: leaving data out is no cure
     * for a wrong name.
     *
     * @param learned what has worked best on this kind of error
     */
    static Strategy next(History history, @Nullable Strategy learned) {
        Mending before = history.last().mending();
        if (history.endsInRepeat()
                || (before != null && history.attemptsLeft() == 1 && !history.used(Strategy.RETHINK))) {
            return Strategy.RETHINK;
        }
        List<Strategy> ladder = ladder(history.error().kind());
        if (before == null) {
            return learned != null && learned != Strategy.RETHINK && ladder.contains(learned)
                    ? learned
                    : Strategy.FIX_DIRECTLY;
        }
        boolean newError = history.beforeLast()
                .map(Attempt::error)
                .map(SqlError::failure)
                .filter(history.error().failure()::equals)
                .isEmpty();
        if (ladder.size() == 2 && newError) {
            return Strategy.FIX_DIRECTLY;
        }
        return ladder.stream()
                .filter(strategy -> !history.used(strategy))
                .findFirst()
                .orElse(Strategy.FIX_DIRECTLY);
    }

    /** Where the model states no diagnosis or confidence, they are those of the error's kind and of the strategy. */
    static Mending record(Strategy strategy, SqlError error, ModelReply.Sql reply) {
        double usualConfidence =
                switch (strategy) {
                    case FIX_DIRECTLY -> 0.8;
                    case CONVERT_TYPES -> 0.7;
                    case SKIP_UNREADABLE -> 0.6;
                    case RETHINK -> 0.5;
                };
        return new Mending(
                strategy,
                Objects.requireNonNullElse(
                        reply.diagnosis(),
                        DIAGNOSES.getOrDefault(error.kind().name(), error.kind().name())),
                Objects.requireNonNullElse(reply.confidence(), usualConfidence));
    }

    private static List<Strategy> ladder(SqlErrorKind kind) {
        return switch (kind) {
            case UNREADABLE_VALUE -> List.of(Strategy.values());
            case TYPE_MISMATCH -> List.of(Strategy.FIX_DIRECTLY, Strategy.CONVERT_TYPES, Strategy.RETHINK);
            case SYNTAX,
                    UNKNOWN_TABLE,
                    UNKNOWN_COLUMN,
                    AMBIGUOUS_COLUMN,
                    UNKNOWN_FUNCTION,
                    GROUPING,
                    DIVISION_BY_ZERO,
                    SEVERAL_ROWS,
                    SUSPECT,
                    OTHER,
                    UNSAFE,
                    PERMISSION,
                    TIMEOUT,
                    UNREACHABLE -> List.of(Strategy.FIX_DIRECTLY, Strategy.RETHINK);
        };
    }
}
