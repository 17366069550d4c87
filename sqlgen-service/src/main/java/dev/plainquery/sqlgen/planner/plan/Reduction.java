package dev.plainquery.sqlgen.planner.plan;

/** A way to turn many rows into one figure. */
public enum Reduction {
    COUNT("number of"),
    COUNT_DISTINCT("number of different"),
    SUM("total"),
    AVG("average"),
    MIN("minimum"),
    MAX("maximum");

    private final String words;

    Reduction(String words) {
        this.words = words;
    }

    public String words() {
        return words;
    }

    public boolean counts() {
        return this == COUNT || this == COUNT_DISTINCT;
    }

    /** Whether the figure for no rows is zero, where for the others it is unknown. */
    public boolean startsAtZero() {
        return counts() || this == SUM;
    }
}
