package dev.plainquery.events.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a question's conversation has said so far, under the same connection and view of the data.
 *
 * @param recent the last exchanges, oldest first, already cut to prompt size
 * @param previous the last query that was answered
 * @param awaiting set when the last reply was a question back
 */
public record Conversation(
        List<Exchange> recent,
        @Nullable Previous previous,
        @Nullable Clarification awaiting) {
    public static final Conversation NEW = new Conversation(List.of(), null, null);

    public record Exchange(String question, String reply, Intent intent) {}

    /**
     * @param meaning the question in full, follow-ups included, where that is known
     * @param plan the rule planner's plan, which only the planner reads
     */
    public record Previous(
            String question,
            @Nullable String meaning,
            String sql,
            List<String> tables,
            @Nullable String plan) {}

    /** A question that could not be answered yet, what was asked back, and the choices offered. */
    public record Clarification(String question, String askedBack, List<String> choices) {}
}
