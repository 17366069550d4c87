package dev.plainquery.runtime.kafka;

import dev.plainquery.events.Topic;
import dev.plainquery.runtime.observe.WithoutMessages;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Polls for one subscription and hands its records straight to virtual threads. Delivery is at least once: a record is
 * committed only after it, and all before it, have been handled.
 */
final class Reader implements ConsumerRebalanceListener {
    private static final Logger LOG = Logger.getLogger(Reader.class);
    private static final Duration COMMIT_INTERVAL = Duration.ofMillis(500);
    private static final Duration LONGEST_FAREWELL = Duration.ofSeconds(2);

    /** More than the gateways admit, so that questions which wait for one slow database keep no other out. */
    private static final int MOST_IN_HAND = 10_000;

    private final Subscription subscription;
    private final Consumer<String, String> consumer;
    private final BiConsumer<ConsumerRecord<?, ?>, Runnable> inTrace;
    private final int mostInHand;
    private final Offsets offsets = new Offsets();
    private final AtomicInteger inHand = new AtomicInteger();
    private final Thread thread;
    private long lastCommit = System.nanoTime();
    private volatile boolean joined;
    private volatile boolean taking = true;
    private volatile boolean open = true;

    Reader(
            Subscription subscription,
            Consumer<String, String> consumer,
            BiConsumer<ConsumerRecord<?, ?>, Runnable> inTrace) {
        this.subscription = subscription;
        this.consumer = consumer;
        this.inTrace = inTrace;
        mostInHand = subscription.batched() ? 1 : MOST_IN_HAND;
        thread = Thread.ofPlatform()
                .name("read " + subscription.topics().getFirst().kafkaName())
                .unstarted(this::run);
    }

    void start() {
        thread.start();
    }

    /** Whether it has been given its share of the partitions, and can reach a broker. */
    boolean isReady() {
        return joined
                && thread.isAlive()
                && consumer.metrics().entrySet().stream()
                        .anyMatch(metric -> metric.getKey().name().equals("connection-count")
                                && (Double) metric.getValue().metricValue() > 0);
    }

    /** Records, or batches, whose handlers are running or waiting for the model or a database. */
    int inHand() {
        return inHand.get();
    }

    void stopTaking() {
        taking = false;
        consumer.wakeup();
    }

    /** Returns at once. Whatever is still in hand goes to another replica. */
    void leave() {
        open = false;
        stopTaking();
        LockSupport.unpark(thread);
    }

    void awaitLeaving() throws InterruptedException {
        thread.join(LONGEST_FAREWELL.multipliedBy(2));
    }

    private void run() {
        while (open) {
            try {
                if (!joined) {
                    join();
                }
                take(poll());
                commitWhenDue();
            } catch (WakeupException told) {
                LOG.debug("The service is stopping");
            } catch (RuntimeException failure) {
                // Whatever it is: were this thread to end, the client's own would keep its place in the group.
                LOG.warnf("Kafka could not be read: %s", failure.toString());
                LockSupport.parkNanos(LONGEST_FAREWELL.toNanos());
            }
        }
        // Closing revokes the partitions, which commits them.
        consumer.close(CloseOptions.timeout(LONGEST_FAREWELL));
    }

    private void join() {
        List<String> topics =
                subscription.topics().stream().map(Topic::kafkaName).toList();
        if (subscription.group() != null) {
            consumer.subscribe(topics, this);
            return;
        }
        consumer.assign(topics.stream()
                .flatMap(topic -> consumer.partitionsFor(topic).stream())
                .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                .toList());
        if (consumer.assignment().isEmpty()) {
            throw new KafkaException("The broker does not know " + topics + " yet");
        }
        // The end is otherwise found at some later poll, and records until then would be passed over.
        consumer.assignment().forEach(consumer::position);
        joined = true;
    }

    /** A consumer that takes nothing must poll all the same, or its group would give it up for dead. */
    private ConsumerRecords<String, String> poll() {
        if (taking && inHand.get() < mostInHand) {
            consumer.resume(consumer.paused());
            return consumer.poll(COMMIT_INTERVAL);
        }
        consumer.pause(consumer.assignment());
        ConsumerRecords<String, String> ofNewPartitions = consumer.poll(Duration.ZERO);
        if (open && (!taking || inHand.get() >= mostInHand)) {
            LockSupport.parkNanos(COMMIT_INTERVAL.toNanos());
        }
        return ofNewPartitions;
    }

    private void take(ConsumerRecords<String, String> records) {
        List<ConsumerRecord<String, String>> all = new ArrayList<>();
        records.forEach(all::add);
        if (!subscription.batched()) {
            all.forEach(record -> hand(List.of(record), work -> inTrace.accept(record, work)));
        } else if (!all.isEmpty()) {
            hand(all, Runnable::run);
        }
    }

    private void hand(List<ConsumerRecord<String, String>> records, Executor around) {
        List<Runnable> marks = new ArrayList<>();
        List<@Nullable String> values = new ArrayList<>();
        for (ConsumerRecord<String, String> record : records) {
            marks.add(offsets.take(new TopicPartition(record.topic(), record.partition()), record.offset()));
            values.add(record.value());
        }
        inHand.incrementAndGet();
        Thread.startVirtualThread(() -> {
            try {
                around.execute(() -> subscription.handler().accept(values));
            } catch (RuntimeException failure) {
                LOG.error("A record could be neither handled nor sent to dead letters", WithoutMessages.of(failure));
            } finally {
                marks.forEach(Runnable::run);
                if (inHand.getAndDecrement() == mostInHand) {
                    LockSupport.unpark(thread);
                }
            }
        });
    }

    private void commitWhenDue() {
        if (subscription.group() == null || System.nanoTime() - lastCommit < COMMIT_INTERVAL.toNanos()) {
            return;
        }
        lastCommit = System.nanoTime();
        Map<TopicPartition, OffsetAndMetadata> due = offsets.due();
        if (!due.isEmpty()) {
            consumer.commitAsync(due, (sent, failure) -> offsets.committed(failure == null ? due : Map.of()));
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        joined = true;
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        try {
            consumer.commitSync(offsets.due(), LONGEST_FAREWELL);
        } catch (KafkaException failure) {
            LOG.debug("Records since the last commit will be read again", failure);
        }
        offsets.forget(partitions);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        offsets.forget(partitions);
    }
}
