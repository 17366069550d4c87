package dev.plainquery.events;

import java.util.Locale;

public enum Topic {
    QUESTION_RECEIVED,
    INTENT_CLASSIFIED,
    SQL_GENERATED,
    EXECUTION_FAILED,
    EXECUTION_SUCCEEDED,
    QUERY_PAUSED,
    QUERY_CONCLUDED,
    LESSON_LEARNED,
    DEAD_LETTERS;

    public String kafkaName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
