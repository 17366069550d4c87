package dev.plainquery.events.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SQL on its way to the executor.
 *
 * @param candidates one query, or several to be run and voted on
 * @param verified whether it comes from a solution that someone confirmed
 * @param reading how the question was understood
 */
public record Draft(
        List<String> candidates,
        Author writtenBy,
        boolean verified,
        Reading reading,
        @Nullable Mending mending,
        List<Warning> warnings) {

    public static Draft byUser(String sql) {
        return new Draft(List.of(sql), Author.USER, false, Reading.UNKNOWN, null, List.of());
    }

    /**
     * @param explanation the writer's account in plain words
     * @param meaning the question in full, such that it stands with no conversation; null where that is not known
     * @param plan the rule planner's plan, kept for follow-ups
     * @param writer which model wrote it, since a solution that nobody confirmed does not outlive its model
     */
    public record Reading(
            @Nullable String explanation,
            @Nullable String meaning,
            @Nullable String plan,
            @Nullable String writer) {
        public static final Reading UNKNOWN = new Reading(null, null, null, null);
    }
}
