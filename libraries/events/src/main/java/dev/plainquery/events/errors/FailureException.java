package dev.plainquery.events.errors;

import org.jspecify.annotations.Nullable;

/** A failure whose text is meant for the caller. It becomes a problem reply over HTTP, or a failed answer. */
public class FailureException extends RuntimeException {
    private final Failure failure;

    public FailureException(Failure failure, @Nullable Throwable cause) {
        super(failure.message(), cause);
        this.failure = failure;
    }

    public FailureException(ErrorCode code, String message, @Nullable String hint) {
        this(new Failure(code, message, hint), null);
    }

    public FailureException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public Failure failure() {
        return failure;
    }
}
