package dev.plainquery.runtime.observe;

import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.FinalEvent;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Status;
import dev.plainquery.events.query.Usage;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts how questions end. Every label comes from a fixed set, so that none can hold a user's text. */
public final class QuestionMetrics {
    private static final Duration[] BUCKETS = IntStream.of(5, 25, 100, 250, 1_000, 2_500, 10_000, 30_000, 120_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private static final MeterRegistry METERS = Metrics.globalRegistry;
    private static final Timer ELAPSED = timer("plainquery.question").register(METERS);

    private QuestionMetrics() {}

    public static Timer.Builder timer(String name) {
        return Timer.builder(name).serviceLevelObjectives(BUCKETS);
    }

    /** To be called for a query's first ending only. */
    public static void count(FinalEvent ending) {
        String[] outcome =
                switch (ending) {
                    case ExecutionSucceeded success ->
                        outcome(Status.SUCCESS, success.draft().writtenBy(), null);
                    case QueryConcluded concluded ->
                        outcome(
                                concluded.status(),
                                concluded.writtenBy(),
                                concluded.error() == null
                                        ? null
                                        : concluded.error().code());
                };
        Usage usage = ending.trail().usage();
        METERS.counter("plainquery.questions", outcome).increment();
        METERS.counter("plainquery.attempts")
                .increment(ending.trail().attempts().size());
        METERS.counter("plainquery.model.calls").increment(usage.modelCalls());
        METERS.counter("plainquery.model.tokens", "kind", "prompt").increment(usage.promptTokens());
        METERS.counter("plainquery.model.tokens", "kind", "completion").increment(usage.completionTokens());
        ELAPSED.record(Duration.between(ending.query().acceptedAt(), Instant.now()));
    }

    private static String[] outcome(Status status, @Nullable Author writtenBy, @Nullable ErrorCode error) {
        return new String[] {
            "status",
            label(status),
            "written_by",
            label(writtenBy),
            "error",
            label(error),
            "origin",
            label(error == null ? null : error.origin())
        };
    }

    private static String label(@Nullable Enum<?> value) {
        return value == null ? "none" : value.name().toLowerCase(Locale.ROOT);
    }
}
