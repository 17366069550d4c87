package dev.plainquery.store.lessons;

/** What a solution's query does. */
public enum ProblemKind {
    LISTING,
    TOTAL,
    BREAKDOWN,
    TIME_SERIES,
    RANKING
}
