package dev.plainquery.runtime.kafka;

import dev.plainquery.events.Topic;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a service reads from Kafka. Each bean of this type is started with the service.
 *
 * @param group the replicas that share the records, or null for every replica to get those that follow its start
 * @param batched whether the handler gets many records at a time, and one such batch after another
 * @param handler a record counts as read once this has returned; it is given null for a record with no value
 */
public record Subscription(
        @Nullable String group, List<Topic> topics, boolean batched, Consumer<List<@Nullable String>> handler) {
    /** Each record on a thread of its own, so that a slow one holds up no other. */
    public static Subscription toEach(String group, Consumer<@Nullable String> handler, Topic... topics) {
        return new Subscription(group, List.of(topics), false, records -> records.forEach(handler));
    }

    public static Subscription toBatches(String group, Consumer<List<@Nullable String>> handler, Topic... topics) {
        return new Subscription(group, List.of(topics), true, handler);
    }

    public static Subscription ofEveryReplica(Consumer<@Nullable String> handler, Topic topic) {
        return new Subscription(null, List.of(topic), false, records -> records.forEach(handler));
    }
}
