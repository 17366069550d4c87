package dev.plainquery.executor;

import java.time.Duration;
import java.util.Base64;
import java.util.Optional;

/** The executor's settings for tests that start no Quarkus. */
public record FixedSettings(
        String sealingKey,
        Optional<String> previousSealingKey,
        Duration statementTimeout,
        Duration lockTimeout,
        int resultMegabytes,
        int databaseSessions,
        Duration refreshInterval,
        Duration profileInterval,
        Duration exportTimeout)
        implements ExecutorSettings {
    public static final FixedSettings USUAL = new FixedSettings(
            Base64.getEncoder().encodeToString(new byte[32]),
            Optional.empty(),
            Duration.ofSeconds(30),
            Duration.ofSeconds(5),
            16,
            10,
            Duration.ZERO,
            Duration.ZERO,
            Duration.ofMinutes(10));
}
