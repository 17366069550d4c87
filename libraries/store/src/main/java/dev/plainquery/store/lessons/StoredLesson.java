package dev.plainquery.store.lessons;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;
import java.util.Objects;

/** A lesson, with whom it holds for and why. */
public record StoredLesson(
        String id,

        @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
        Lesson lesson,

        Audience audience,
        Standing standing,
        Needs needs,
        Instant learnedAt,
        int timesSeen) {

    public static StoredLesson of(Lesson lesson, Audience audience, Standing standing, Needs needs, Instant learnedAt) {
        String id = idOf(LessonList.of(lesson), audience, lesson.identity());
        return new StoredLesson(id, lesson, audience, standing, needs, learnedAt, 1);
    }

    /** Ids follow from content, so a lesson that is learned again finds its earlier self. */
    public static String idOf(LessonList list, Audience audience, String identity) {
        return Digest.of(list.label(), audience.view(), Objects.toString(audience.owner(), ""), identity);
    }

    public LessonList list() {
        return LessonList.of(lesson);
    }

    public StoredLesson seen(int times) {
        return new StoredLesson(id, lesson, audience, standing, needs, learnedAt, times);
    }
}
