package dev.plainquery.events;

import java.util.UUID;

/** From the learning service to every sqlgen replica: a connection's lessons have changed, up to this revision. */
public record LessonLearned(UUID connectionId, long revision) implements Event {
    @Override
    public Topic topic() {
        return Topic.LESSON_LEARNED;
    }

    @Override
    public String key() {
        return connectionId.toString();
    }
}
