package dev.plainquery.events.query;

public enum Status {
    RUNNING,
    AWAITING_DECISION,
    SUCCESS,
    NEEDS_CLARIFICATION,
    FAILED,
    CANCELLED
}
