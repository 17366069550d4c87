package dev.plainquery.store.lessons;

import java.util.Locale;

/** The lists of a connection's knowledge, bar the glossary. */
public enum LessonList {
    SUCCESSFUL_SOLUTIONS,
    FAILED_ATTEMPTS,
    FIX_STRATEGIES,
    NAME_CORRECTIONS,
    TABLE_RELATIONSHIPS,
    COLUMN_MAPPINGS,
    DIALECT_LEARNINGS;

    public static LessonList of(Lesson lesson) {
        return switch (lesson) {
            case Lesson.Solution solution -> SUCCESSFUL_SOLUTIONS;
            case Lesson.FailedAttempt attempt -> FAILED_ATTEMPTS;
            case Lesson.FixStrategy strategy -> FIX_STRATEGIES;
            case Lesson.NameCorrection correction -> NAME_CORRECTIONS;
            case Lesson.TableRelationship relationship -> TABLE_RELATIONSHIPS;
            case Lesson.ColumnMapping mapping -> COLUMN_MAPPINGS;
            case Lesson.DialectLearning learning -> DIALECT_LEARNINGS;
        };
    }

    /** Its name in the API and in the store. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
