package dev.plainquery.runtime.observe;

import java.sql.SQLException;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * An exception fit for a log: its classes, SQL states and stack traces, without the messages, which quote questions,
 * statements and values. With {@code PLAINQUERY_LOG_MESSAGES=true}, the messages stay.
 */
public final class WithoutMessages extends RuntimeException {
    private static final boolean KEEP_MESSAGES = Boolean.parseBoolean(System.getenv("PLAINQUERY_LOG_MESSAGES"));

    private WithoutMessages(Throwable original, @Nullable Throwable cause) {
        super(
                original.getClass().getName()
                        + (original instanceof SQLException sql ? ", SQL state " + sql.getSQLState() : ""),
                cause);
        setStackTrace(original.getStackTrace());
    }

    public static Throwable of(Throwable exception) {
        if (KEEP_MESSAGES) {
            return exception;
        }
        Throwable copy = null;
        for (Throwable link : ExceptionUtils.getThrowableList(exception).reversed()) {
            copy = new WithoutMessages(link, copy);
        }
        return Objects.requireNonNull(copy);
    }
}
