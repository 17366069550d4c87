package dev.plainquery.sqlgen.writing;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.sqlgen.replies.ModelReply;
import java.util.List;
import java.util.function.Supplier;

/** What came of asking the model for SQL, once or several times. */
public sealed interface Written {
    record Queries(List<ModelReply.Sql> replies) implements Written {
        public List<String> texts() {
            return replies.stream().map(ModelReply.Sql::sql).toList();
        }
    }

    record Declined(String words) implements Written {}

    record Failed(Failure failure) implements Written {}

    /** Turns the model's being away into a result, since there are other ways to answer. */
    static Written by(Supplier<List<ModelReply>> asking) {
        try {
            return from(asking.get());
        } catch (FailureException failed) {
            if (failed.failure().code() != ErrorCode.MODEL_UNAVAILABLE) {
                throw failed;
            }
            return new Failed(failed.failure());
        }
    }

    /** Where more replies decline than answer, the one that answers has probably made something up. */
    private static Written from(List<ModelReply> replies) {
        List<ModelReply.Sql> queries = only(ModelReply.Sql.class, replies);
        List<ModelReply.Words> words = only(ModelReply.Words.class, replies);
        if (words.size() > queries.size()) {
            return new Declined(words.getFirst().text());
        }
        if (!queries.isEmpty()) {
            return new Queries(queries);
        }
        return new Failed(
                replies.contains(ModelReply.Unusable.CUT_OFF)
                        ? new Failure(
                                ErrorCode.INVALID_SQL,
                                "The model's reply was cut off twice, so its query was not run.",
                                "Ask for less at once, or raise PLAINQUERY_MODEL_REASONING_TOKENS for a model that reasons at length.")
                        : new Failure(
                                ErrorCode.INVALID_SQL,
                                "The model was asked twice, and did not reply with one query.",
                                "Ask for one thing at a time, in other words."));
    }

    private static <T> List<T> only(Class<T> kind, List<ModelReply> replies) {
        return replies.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
