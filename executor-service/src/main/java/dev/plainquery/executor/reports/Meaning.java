package dev.plainquery.executor.reports;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.executor.reports.ResultShape.Role;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** What an expression's numbers are, as far as adding them up goes. */
enum Meaning {
    AMOUNT(Role.AMOUNT),
    COUNT(Role.COUNT),
    /** The same in every row. */
    CONSTANT(Role.FIGURE),
    /** Not known to add up, unless the query's own {@code SUM} says that it does. */
    UNKNOWN(Role.FIGURE),
    /** Known not to add up: an average, a ratio, an amount that rows repeat. */
    FIGURE(Role.FIGURE),
    LABEL(Role.LABEL),
    IDENTIFIER(Role.IDENTIFIER),
    PERIOD(Role.PERIOD);

    private static final Set<String> UNIT_WORDS = DataFiles.words(Meaning.class, "unit-words.txt");
    private static final Set<String> PERIOD_WORDS = DataFiles.words(Meaning.class, "period-words.txt");

    private final Role role;

    Meaning(Role role) {
        this.role = role;
    }

    static Meaning of(Column column) {
        return switch (column.semanticType()) {
            case AMOUNT -> {
                List<String> words = Words.split(column.name());
                yield Collections.disjoint(words, UNIT_WORDS) || words.contains("total") ? AMOUNT : UNKNOWN;
            }
            case NUMBER -> namesPeriod(column.name()) ? PERIOD : FIGURE;
            case DATE -> PERIOD;
            case IDENTIFIER -> IDENTIFIER;
            case OTHER -> UNKNOWN;
            case FLAG, ENTITY, CATEGORY, TEXT, SENSITIVE -> LABEL;
        };
    }

    static boolean namesPeriod(String name) {
        List<String> words = Words.split(name);
        return !words.isEmpty()
                && !words.contains("per")
                && (PERIOD_WORDS.contains(words.getFirst()) || PERIOD_WORDS.contains(words.getLast()));
    }

    Role role() {
        return role;
    }

    boolean addsUp() {
        return role.addsUp();
    }

    /** The same value, on more rows than it belongs to. */
    Meaning repeated() {
        return addsUp() || this == UNKNOWN ? FIGURE : this;
    }

    /** Under {@code SUM}. Flags and constants add up to counts. */
    Meaning summed() {
        return switch (this) {
            case AMOUNT, UNKNOWN -> AMOUNT;
            case COUNT, CONSTANT, LABEL -> COUNT;
            case FIGURE, IDENTIFIER, PERIOD -> FIGURE;
        };
    }

    /** Of a sum or difference with another. */
    Meaning plus(Meaning other) {
        if (this == other && this != PERIOD) {
            return this;
        }
        if (addsUp() && other.addsUp()) {
            return AMOUNT;
        }
        return isSummable() && other.isSummable() ? UNKNOWN : FIGURE;
    }

    private boolean isSummable() {
        return addsUp() || this == CONSTANT || this == UNKNOWN;
    }
}
