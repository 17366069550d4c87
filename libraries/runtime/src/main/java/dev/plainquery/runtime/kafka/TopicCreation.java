package dev.plainquery.runtime.kafka;

import dev.plainquery.events.Topic;
import dev.plainquery.runtime.RuntimeSettings;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;

/** Creates missing topics before any consumer subscribes, since a broker's own default is one partition. */
@Singleton
final class TopicCreation {
    /** Events hold questions and SQL, and are of no use once their query has ended. */
    private static final Duration RETENTION = Duration.ofDays(2);

    void createMissing(
            @Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) StartupEvent start,
            @Identifier("default-kafka-broker") Map<String, Object> broker,
            RuntimeSettings settings)
            throws InterruptedException, ExecutionException {
        try (Admin admin = Admin.create(broker)) {
            Set<String> existing = admin.listTopics().names().get();
            List<NewTopic> missing = Arrays.stream(Topic.values())
                    .map(Topic::kafkaName)
                    .filter(name -> !existing.contains(name))
                    .map(name -> new NewTopic(name, Optional.of(settings.topicPartitions()), Optional.empty())
                            .configs(Map.of(TopicConfig.RETENTION_MS_CONFIG, String.valueOf(RETENTION.toMillis()))))
                    .toList();
            admin.createTopics(missing).all().get();
        } catch (ExecutionException failure) {
            // Another service that starts at the same time may have been first.
            if (!(failure.getCause() instanceof TopicExistsException)) {
                throw failure;
            }
        }
    }
}
