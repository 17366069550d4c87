package dev.plainquery.events.query;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What has happened to a query so far. It travels with each event, so that workers keep no state.
 *
 * @param guidance what a person said at checkpoints, oldest first
 */
public record Trail(
        Intent intent, List<Attempt> attempts, Usage usage, Offer offer, List<String> guidance, Approvals approvals) {

    /** The part of the schema that the writer was shown. */
    public record Offer(List<String> tables, int schemaTokens) {}

    /**
     * @param passed the checkpoints that a person has answered
     * @param sql the text that the SQL and cost checkpoints were passed for: any other needs approval again
     */
    public record Approvals(
            Set<Checkpoint> passed, @Nullable String sql) {}

    public static Trail start(Intent intent) {
        return new Trail(
                intent, List.of(), Usage.NONE, new Offer(List.of(), 0), List.of(), new Approvals(Set.of(), null));
    }

    public Trail withAttempt(Attempt attempt) {
        return new Trail(intent, appended(attempts, attempt), usage, offer, guidance, approvals);
    }

    public Trail plusUsage(Usage more) {
        return new Trail(intent, attempts, usage.plus(more), offer, guidance, approvals);
    }

    public Trail withOffer(Offer newOffer) {
        return new Trail(intent, attempts, usage, newOffer, guidance, approvals);
    }

    public Trail withGuidance(String advice) {
        return new Trail(intent, attempts, usage, offer, appended(guidance, advice), approvals);
    }

    public Trail withApprovals(Approvals newApprovals) {
        return new Trail(intent, attempts, usage, offer, guidance, newApprovals);
    }

    private static <T> List<T> appended(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
