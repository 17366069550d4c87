package dev.plainquery.runtime;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Where a service finds the stores and the other services. Standalone mode fills in whatever is not set. */
@ConfigMapping(prefix = "plainquery")
public interface RuntimeSettings {
    @WithName("store.url")
    String storeUrl();

    @WithName("redis.url")
    URI redisUrl();

    /** The secret that the services share, to know each other's requests. */
    @WithName("internal.key")
    String internalKey();

    @WithName("intent.url")
    @WithDefault("http://intent-service:8080")
    URI intentUrl();

    @WithName("sqlgen.url")
    @WithDefault("http://sqlgen-service:8080")
    URI sqlgenUrl();

    @WithName("executor.url")
    @WithDefault("http://executor-service:8080")
    URI executorUrl();

    @WithName("learning.url")
    @WithDefault("http://learning-service:8080")
    URI learningUrl();

    /** For topics that do not exist yet. It is the most replicas that can share a topic's work. */
    @WithName("topic.partitions")
    @WithDefault("12")
    int topicPartitions();

    /** Set by a standalone instance that speaks HTTPS. */
    @WithName("own.certificate")
    Optional<Path> ownCertificate();

    @WithName("result.lifetime")
    @WithDefault("1h")
    Duration resultLifetime();
}
