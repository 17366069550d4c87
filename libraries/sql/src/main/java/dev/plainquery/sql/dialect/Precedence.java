package dev.plainquery.sql.dialect;

import java.util.List;

/** How tightly an operator binds, loosest first. */
public enum Precedence {
    OR,
    XOR,
    AND,
    NOT,
    IS,
    COMPARISON,
    /** {@code LIKE}, {@code IN} and {@code BETWEEN}. */
    PATTERN,
    OTHER,
    BITWISE_AND,
    SHIFT,
    ADDITION,
    MULTIPLICATION,
    POWER,
    TIME_ZONE,
    COLLATION,
    SIGN,
    CAST,
    PRIMARY;

    private static final List<Precedence> ALL = List.of(values());

    public Precedence tighter() {
        return ALL.get(ALL.indexOf(this) + 1);
    }

    public boolean isAtLeast(Precedence other) {
        return compareTo(other) >= 0;
    }
}
