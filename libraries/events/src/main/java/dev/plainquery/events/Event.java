package dev.plainquery.events;

import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** Everything that travels on Kafka. No event holds a password, a result row or a caller's attributes. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface Event permits QueryEvent, LessonLearned {
    Topic topic();

    /** Events with one key reach one partition, in order. */
    String key();
}
