package dev.plainquery.runtime.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plainquery.embedded.EmbeddedKafka;
import dev.plainquery.events.Topic;
import dev.plainquery.testing.Restartable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each test has a topic of its own. */
class ReaderTest {
    private static final Restartable<EmbeddedKafka> KAFKA = new Restartable<>(EmbeddedKafka::new);
    private static final Map<String, Object> BROKER = Map.copyOf(KAFKA.server().clientSettings());
    private static final ConditionFactory SOON = await().atMost(Duration.ofMinutes(1));

    private final List<Reader> readers = new ArrayList<>();
    private final Queue<String> seen = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Void> release = new CompletableFuture<>();

    @BeforeAll
    static void createTopics() throws ExecutionException, InterruptedException {
        try (Admin admin = Admin.create(BROKER)) {
            admin.createTopics(Stream.of(Topic.values())
                            .map(topic -> new NewTopic(topic.kafkaName(), 1, (short) 1))
                            .toList())
                    .all()
                    .get();
        }
    }

    @AfterEach
    void leave() {
        release.complete(null);
        readers.forEach(Reader::leave);
    }

    @AfterAll
    static void stop() {
        KAFKA.close();
    }

    @Test
    void asManySlowRecordsAsTheGatewayAdmitsHoldUpNoOther() {
        start(Subscription.toEach("slow", this::holdSlow, Topic.SQL_GENERATED));
        send(
                Topic.SQL_GENERATED,
                IntStream.range(0, 2500).mapToObj(number -> "slow").toArray(String[]::new));
        send(Topic.SQL_GENERATED, "quick");

        SOON.untilAsserted(() -> assertThat(seen).contains("quick"));
    }

    @Test
    void theNextReplicaBeginsAtTheFirstRecordThatWasInHand() throws InterruptedException {
        Reader first = start(Subscription.toEach("handing-over", this::holdSlow, Topic.QUESTION_RECEIVED));
        send(Topic.QUESTION_RECEIVED, "before");
        SOON.until(() -> seen.contains("before") && first.inHand() == 0);
        send(Topic.QUESTION_RECEIVED, "slow", "after");
        SOON.until(() -> seen.contains("after"));
        first.leave();
        first.awaitLeaving();

        Queue<String> again = new ConcurrentLinkedQueue<>();
        start(Subscription.toBatches("handing-over", again::addAll, Topic.QUESTION_RECEIVED));

        SOON.untilAsserted(() -> assertThat(again).containsExactly("slow", "after"));
    }

    @Test
    void aHandlersExceptionDoesNotStopIt() {
        start(Subscription.toEach("failing", record -> seen.add(record.strip()), Topic.INTENT_CLASSIFIED));
        send(Topic.INTENT_CLASSIFIED, null, "next");

        SOON.untilAsserted(() -> assertThat(seen).containsExactly("next"));
    }

    @Test
    void aBatchWaitsForTheOneBefore() {
        Queue<Boolean> begunAfterRelease = new ConcurrentLinkedQueue<>();
        start(Subscription.toBatches(
                "batches",
                batch -> {
                    begunAfterRelease.add(release.isDone());
                    batch.forEach(this::holdSlow);
                },
                Topic.EXECUTION_SUCCEEDED));
        send(Topic.EXECUTION_SUCCEEDED, "slow");
        SOON.until(() -> !begunAfterRelease.isEmpty());
        send(Topic.EXECUTION_SUCCEEDED, "next");
        SOON.during(Duration.ofSeconds(1)).until(seen::isEmpty);
        release.complete(null);

        SOON.untilAsserted(() -> assertThat(seen).containsExactly("slow", "next"));
        assertThat(begunAfterRelease).containsExactly(false, true);
    }

    @Test
    void aReplicaCanJoinWhileAnotherIsBusyWithABatch() {
        Subscription subscription = Subscription.toBatches(
                "joining", batch -> batch.forEach(this::holdSlow), Topic.EXECUTION_FAILED, Topic.QUERY_CONCLUDED);
        Reader busy = start(subscription);
        send(Topic.EXECUTION_FAILED, "slow");
        SOON.until(() -> busy.inHand() == 1);
        send(Topic.EXECUTION_FAILED, "first");
        send(Topic.QUERY_CONCLUDED, "second");

        start(subscription);
        release.complete(null);

        SOON.untilAsserted(() -> assertThat(seen).contains("slow", "first", "second"));
    }

    @Test
    void everyReplicaGetsWhatFollowsItsStart() {
        send(Topic.LESSON_LEARNED, "old");
        start(Subscription.ofEveryReplica(record -> seen.add("first " + record), Topic.LESSON_LEARNED));
        start(Subscription.ofEveryReplica(record -> seen.add("second " + record), Topic.LESSON_LEARNED));
        send(Topic.LESSON_LEARNED, "new");

        SOON.untilAsserted(() -> assertThat(seen).containsExactlyInAnyOrder("first new", "second new"));
    }

    private void holdSlow(String record) {
        if (record.equals("slow")) {
            release.join();
        }
        seen.add(record);
    }

    private Reader start(Subscription subscription) {
        Reader reader = new Reader(
                subscription,
                new KafkaConsumer<>(
                        Readers.settings(BROKER, subscription), new StringDeserializer(), new StringDeserializer()),
                (record, work) -> work.run());
        readers.add(reader);
        reader.start();
        SOON.until(reader::isReady);
        return reader;
    }

    private static void send(Topic topic, String... values) {
        try (var producer = new KafkaProducer<>(BROKER, new StringSerializer(), new StringSerializer())) {
            assertThat(Stream.of(values)
                            .map(value -> producer.send(new ProducerRecord<>(topic.kafkaName(), value)))
                            .toList()
                            .getLast())
                    .succeedsWithin(Duration.ofMinutes(1));
        }
    }
}
