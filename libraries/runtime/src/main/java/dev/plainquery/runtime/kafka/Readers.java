package dev.plainquery.runtime.kafka;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.kafka.KafkaClientMetrics;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Starts a reader for each of a service's subscriptions, and stops them so that a rolling restart fails no question. */
@Readiness
@Singleton
final class Readers implements HealthCheck {
    private static final Duration LONGEST_DRAIN = Duration.ofSeconds(20);
    private static final Duration CHECK_INTERVAL = Duration.ofMillis(50);

    private final List<Reader> readers = new CopyOnWriteArrayList<>();
    private final List<KafkaClientMetrics> metrics = new CopyOnWriteArrayList<>();

    void start(
            @Observes @Priority(Interceptor.Priority.PLATFORM_AFTER) StartupEvent start,
            Instance<Subscription> subscriptions,
            @Identifier("default-kafka-broker") Map<String, Object> broker,
            Traces traces,
            MeterRegistry meters) {
        for (Subscription subscription : subscriptions) {
            // As text, so that an unreadable record reaches the dispatcher instead of ending the consumer.
            var consumer = new KafkaConsumer<>(
                    settings(broker, subscription), new StringDeserializer(), new StringDeserializer());
            metrics.add(new KafkaClientMetrics(consumer));
            Reader reader = new Reader(subscription, consumer, traces::continueFrom);
            readers.add(reader);
            // Kafka's own figure for lag leaves these out, and they are where a queue forms.
            Gauge.builder("plainquery.in.hand", reader::inHand)
                    .tag("topic", subscription.topics().getFirst().kafkaName())
                    .tag("group", Objects.toString(subscription.group(), ""))
                    .register(meters);
        }
        metrics.forEach(each -> each.bindTo(meters));
        readers.forEach(Reader::start);
    }

    static Map<String, Object> settings(Map<String, Object> broker, Subscription subscription) {
        Map<String, Object> settings = new HashMap<>(broker);
        settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        settings.putIfAbsent(ConsumerConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        // Short timeouts hand a dead worker's questions to another within seconds.
        settings.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 6000);
        settings.putIfAbsent(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1500);
        // A reader always polls, so this bounds only a group's wait for a member or a reply that has gone missing.
        settings.putIfAbsent(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, 30_000);
        // When a replica comes or goes, only the partitions that move have their questions in hand asked again.
        settings.putIfAbsent(
                ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG, CooperativeStickyAssignor.class.getName());
        if (subscription.group() == null) {
            settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
        } else {
            settings.put(ConsumerConfig.GROUP_ID_CONFIG, subscription.group());
            settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        }
        if (subscription.batched()) {
            // The broker gathers records for a moment, so that a batch holds many.
            settings.put(ConsumerConfig.FETCH_MIN_BYTES_CONFIG, 1 << 20);
            settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 250);
        }
        return settings;
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("kafka")
                .status(readers.stream().allMatch(Reader::isReady))
                .build();
    }

    void stop(
            @Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) ShutdownEvent stop,
            @ConfigProperty(name = "plainquery.standalone", defaultValue = "false") boolean standalone)
            throws InterruptedException {
        // A standalone instance has no other replica, and a question in hand needs all of its readers.
        if (!standalone) {
            readers.forEach(Reader::stopTaking);
        }
        Instant deadline = Instant.now().plus(LONGEST_DRAIN);
        do {
            Thread.sleep(CHECK_INTERVAL);
        } while (!readers.stream().allMatch(reader -> reader.inHand() == 0)
                && Instant.now().isBefore(deadline));
        metrics.forEach(KafkaClientMetrics::close);
        readers.forEach(Reader::leave);
        for (Reader reader : readers) {
            reader.awaitLeaving();
        }
    }
}
