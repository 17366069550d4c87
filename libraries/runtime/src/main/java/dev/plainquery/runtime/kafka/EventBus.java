package dev.plainquery.runtime.kafka;

import dev.plainquery.events.Event;
import dev.plainquery.events.EventCodec;
import dev.plainquery.events.Topic;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Publishes events. A call returns once Kafka has the record, so that a handler's input is acknowledged only after. */
@Singleton
public final class EventBus {
    private static final int LONGEST_WAIT_MILLISECONDS = 15_000;

    private final KafkaProducer<String, String> producer;

    EventBus(@Identifier("default-kafka-broker") Map<String, Object> broker) {
        Map<String, Object> settings = new HashMap<>(broker);
        settings.put(ProducerConfig.ACKS_CONFIG, "all");
        settings.put(ProducerConfig.LINGER_MS_CONFIG, 0);
        settings.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, LONGEST_WAIT_MILLISECONDS);
        settings.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, LONGEST_WAIT_MILLISECONDS);
        settings.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, LONGEST_WAIT_MILLISECONDS / 3);
        producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
    }

    public void publish(Event event) {
        send(new ProducerRecord<>(event.topic().kafkaName(), event.key(), EventCodec.encode(event)));
    }

    void deadLetter(@Nullable String record) {
        send(new ProducerRecord<>(Topic.DEAD_LETTERS.kafkaName(), record));
    }

    private void send(ProducerRecord<String, String> record) {
        Traces.passOn(record.headers());
        try {
            producer.send(record).get();
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw notTaken(interruption);
        } catch (ExecutionException | KafkaException failure) {
            throw notTaken(failure);
        }
    }

    private static FailureException notTaken(Exception cause) {
        return new FailureException(
                new Failure(ErrorCode.SERVICE_UNAVAILABLE, "Kafka did not take the message.", "Try again shortly."),
                cause);
    }

    @PreDestroy
    void close() {
        producer.close(Duration.ofSeconds(2));
    }
}
