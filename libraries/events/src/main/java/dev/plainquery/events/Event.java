package dev.plainquery.events;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** Everything that travels on Kafka. No event holds a password, a result row or a caller's attributes. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(QuestionReceived.class),
    @JsonSubTypes.Type(IntentClassified.class),
    @JsonSubTypes.Type(SqlGenerated.class),
    @JsonSubTypes.Type(ExecutionFailed.class),
    @JsonSubTypes.Type(ExecutionSucceeded.class),
    @JsonSubTypes.Type(QueryPaused.class),
    @JsonSubTypes.Type(QueryConcluded.class),
    @JsonSubTypes.Type(LessonLearned.class)
})
public sealed interface Event permits QueryEvent, LessonLearned {
    Topic topic();

    /** Events with one key reach one partition, in order. */
    String key();
}
