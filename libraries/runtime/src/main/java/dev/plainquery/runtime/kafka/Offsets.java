package dev.plainquery.runtime.kafka;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListSet;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * How far each partition may be committed while its records finish in any order: up to the first that is still in hand.
 * Only the polling thread calls these methods.
 */
final class Offsets {
    private final Map<TopicPartition, Position> positions = new HashMap<>();

    private static final class Position {
        final NavigableSet<Long> inHand = new ConcurrentSkipListSet<>();
        long next;
        long committed = -1;

        long finishedUpTo() {
            return Objects.requireNonNullElse(inHand.ceiling(0L), next);
        }
    }

    /** Returns what to run, on any thread, once the record has been handled. */
    Runnable take(TopicPartition partition, long offset) {
        Position position = positions.computeIfAbsent(partition, unseen -> new Position());
        position.inHand.add(offset);
        position.next = offset + 1;
        return () -> position.inHand.remove(offset);
    }

    /** The partitions that are further on than their last commit. */
    Map<TopicPartition, OffsetAndMetadata> due() {
        Map<TopicPartition, OffsetAndMetadata> due = new HashMap<>();
        positions.forEach((partition, position) -> {
            long finished = position.finishedUpTo();
            if (finished != position.committed) {
                due.put(partition, new OffsetAndMetadata(finished));
            }
        });
        return due;
    }

    void committed(Map<TopicPartition, OffsetAndMetadata> offsets) {
        offsets.forEach((partition, offset) -> {
            Position position = positions.get(partition);
            if (position != null) {
                position.committed = offset.offset();
            }
        });
    }

    /** Records of these partitions that finish later count for nothing, since their next owner reads them again. */
    void forget(Collection<TopicPartition> partitions) {
        partitions.forEach(positions::remove);
    }
}
