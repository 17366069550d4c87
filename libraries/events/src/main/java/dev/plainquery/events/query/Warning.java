package dev.plainquery.events.query;

/** Something a reader must know to trust an answer. */
public record Warning(Code code, String message) {
    public enum Code {
        DOUBLE_COUNTING,
        UNRELATED_JOIN,
        NULLS_EXCLUDED,
        INTEGER_DIVISION,
        LAST_DAY_LOST,
        MIXED_CURRENCIES,
        TIE_AT_LIMIT,
        VALUE_NOT_FOUND,

        VALUE_SWAPPED,
        RESTRICTED_VIEW,
        PERIOD_PAST_DATA,
        DEFAULT_FILTER,
        DATA_LEFT_OUT,
        UNREADABLE_VALUES,
        AMBIGUOUS_DATES,
        CANDIDATES_DISAGREE;

        /** Whether it casts doubt on the query itself, which is then not remembered as a solution. */
        public boolean isFinding() {
            return compareTo(VALUE_NOT_FOUND) <= 0;
        }
    }
}
