package dev.plainquery.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plainquery.events.Topic;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.Cluster;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The five services as five processes, with nothing between them but Kafka, Redis, the store and HTTP. */
class FiveProcessesTest {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private static Cluster cluster;
    private static TestDatabase database;
    private static String connection;

    @BeforeAll
    static void connect() {
        cluster = SharedProduct.cluster();
        database = TestServers.newDatabase(
                "CREATE TABLE kiln (id int PRIMARY KEY, firings int); INSERT INTO kiln VALUES (1, 7000000), (2, 654321)");
        connection = cluster.api().connect(database.connectRequest());
    }

    @Test
    void aQuestionCrossesEveryTopicAndNoSecretOrRowDoes() {
        SharedProduct.MODEL.script("SELECT sum(burn_count) FROM kiln", "SELECT sum(firings) AS firings FROM kiln");

        Api.Response answer = cluster.api().ask(connection, "How many firings have the kilns had?");

        assertThat(answer.text("/data/0/firings")).isEqualTo("7654321");
        List<ConsumerRecord<String, String>> records = readUntil(read -> read.stream()
                .map(ConsumerRecord::topic)
                .toList()
                .containsAll(List.of(
                        "question-received",
                        "intent-classified",
                        "sql-generated",
                        "execution-failed",
                        "execution-succeeded",
                        "lesson-learned")));
        assertThat(records)
                .extracting(ConsumerRecord::value)
                .noneMatch(value -> value.contains(database.password()) || value.contains("7654321"));
    }

    @Test
    void anUnreadableRecordStopsNoConsumer() throws Exception {
        String rubbish = "not an event " + UUID.randomUUID();
        List<Topic> consumed = Arrays.stream(Topic.values())
                .filter(topic -> topic != Topic.DEAD_LETTERS)
                .toList();
        try (var producer = new KafkaProducer<>(
                Map.<String, Object>copyOf(cluster.kafkaSettings()), new StringSerializer(), new StringSerializer())) {
            for (Topic topic : consumed) {
                producer.send(new ProducerRecord<>(topic.kafkaName(), rubbish + topic))
                        .get();
            }
        }

        readUntil(read -> read.stream()
                        .filter(record -> record.topic().equals("dead-letters")
                                && record.value().startsWith(rubbish))
                        .map(ConsumerRecord::value)
                        .distinct()
                        .count()
                == consumed.size());

        SharedProduct.MODEL.script("SELECT count(*) AS kilns FROM kiln");
        assertThat(cluster.api().ask(connection, "How many kilns are there?").text("/data/0/kilns"))
                .isEqualTo("2");
    }

    @Test
    void internalEndpointsNeedTheInternalKey() {
        assertThat(cluster.service("executor")
                        .api()
                        .get("/internal/executor/connections")
                        .status())
                .isEqualTo(404);
    }

    private static List<ConsumerRecord<String, String>> readUntil(
            Predicate<List<ConsumerRecord<String, String>>> enough) {
        List<ConsumerRecord<String, String>> records = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(
                Map.<String, Object>copyOf(cluster.kafkaSettings()),
                new StringDeserializer(),
                new StringDeserializer())) {
            consumer.assign(Arrays.stream(Topic.values())
                    .flatMap(topic -> consumer.partitionsFor(topic.kafkaName()).stream())
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList());
            consumer.seekToBeginning(List.of());
            await().atMost(PATIENCE).pollInSameThread().until(() -> {
                consumer.poll(Duration.ofMillis(200)).forEach(records::add);
                return enough.test(records);
            });
        }
        return records;
    }
}
