package dev.plainquery.sqlgen.planner.search;

import java.util.Objects;

/** One attempt at reading a question has come to a dead end. The message says why, in words for the asker. */
public final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean loose;

    public Unreadable(String reason) {
        this(reason, false);
    }

    private Unreadable(String reason, boolean loose) {
        // Thrown many times for each question, and never logged.
        super(reason, null, false, false);
        this.loose = loose;
    }

    /** Words did not fit together. If they do in a likely attempt that fails later, its reason tells the asker more. */
    public static Unreadable loosely(String reason) {
        return new Unreadable(reason, true);
    }

    boolean isLoose() {
        return loose;
    }

    public String reason() {
        return Objects.requireNonNull(getMessage());
    }
}
