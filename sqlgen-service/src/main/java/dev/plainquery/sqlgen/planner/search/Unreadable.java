package dev.plainquery.sqlgen.planner.search;

/** One attempt at reading a question has come to a dead end. The message says why, in words for the asker. */
public final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unreadable(String reason) {
        // Thrown many times for each question, and never logged.
        super(reason, null, false, false);
    }
}
