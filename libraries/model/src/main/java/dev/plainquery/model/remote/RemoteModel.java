package dev.plainquery.model.remote;

import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiChatRequestParameters;
import dev.langchain4j.model.openai.OpenAiChatResponseMetadata;
import dev.langchain4j.model.openai.OpenAiTokenUsage;
import dev.langchain4j.model.output.FinishReason;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Usage;
import dev.plainquery.model.Completion;
import dev.plainquery.model.Model;
import dev.plainquery.model.ModelSettings;
import dev.plainquery.model.Prompt;
import dev.plainquery.model.PromptTooLongException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpConnectTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A model behind an OpenAI-compatible endpoint, with the retries and the adaptations that real servers need. */
public final class RemoteModel implements Model {

    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration MOST_TIME_LEFT_TO_CALLER = Duration.ofSeconds(3);
    private static final long FIRST_BACKOFF_MILLIS = 200;
    private static final int MOST_RETRIES = 2;
    private static final int MOST_REQUESTED_WAITS = 5;

    private final String name;
    private final Duration timeout;
    private final Failures failures;
    private final Endpoint endpoint;
    private final Parameters parameters;
    private final ContextLimit context;
    private final Semaphore slots;

    public RemoteModel(URI url, String name, ModelSettings settings) {
        Optional<String> key = settings.key().map(String::strip);
        this.name = name;
        this.timeout = settings.timeout();
        this.failures = new Failures(url, name, key);
        this.endpoint = new Endpoint(url, name, key, failures);
        this.parameters = new Parameters(settings);
        this.context = new ContextLimit(settings.contextTokens());
        this.slots = new Semaphore(settings.concurrency(), true);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int contextTokens() {
        int tokens = context.tokens();
        return Math.max(tokens / 2, tokens - parameters.reasoningTokens());
    }

    @Override
    public Optional<Failure> probe() {
        try {
            List<String> served = endpoint.modelNames(PROBE_TIMEOUT);
            // A server of one model, such as llama.cpp's, answers to any name; Ollama's names end in a tag.
            return served.size() <= 1 || served.stream().anyMatch(listed -> listed.contains(name))
                    ? Optional.empty()
                    : Optional.of(failures.notListed().failure());
        } catch (Refusal refusal) {
            return Optional.of(failures.refused(refusal).failure());
        } catch (UncheckedIOException broken) {
            return Optional.of(failures.unreachable(broken).failure());
        } catch (FailureException failed) {
            return Optional.of(failed.failure());
        }
    }

    @Override
    public Completion complete(Prompt prompt, Instant deadline) {
        Instant limit =
                deadline.minus(shorter(MOST_TIME_LEFT_TO_CALLER, until(deadline).dividedBy(10)));
        try {
            if (!slots.tryAcquire(shorter(timeout, until(limit)).toNanos(), TimeUnit.NANOSECONDS)) {
                throw failures.busy();
            }
            try {
                return completeWithRoomToReason(prompt, limit);
            } finally {
                slots.release();
            }
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw failures.timedOut();
        }
    }

    /** A reply that reached the cap with nothing said was spent on reasoning. */
    private Completion completeWithRoomToReason(Prompt prompt, Instant limit) throws InterruptedException {
        boolean hadRoom = parameters.reasoningTokens() > 0;
        Completion first = read(prompt, send(prompt, limit));
        if (hadRoom || !first.cutOff() || !first.text().isEmpty()) {
            return first;
        }
        parameters.leaveRoomForReasoning();
        Completion second = read(prompt, send(prompt, limit));
        return new Completion(second.text(), first.usage().plus(second.usage()), second.cutOff());
    }

    private ChatResponse send(Prompt prompt, Instant limit) throws InterruptedException {
        int retries = 0;
        while (true) {
            Duration wait = shorter(timeout, until(limit));
            if (!wait.isPositive()) {
                throw failures.timedOut();
            }
            OpenAiChatRequestParameters sent = parameters.of(prompt);
            try {
                return endpoint.chat(prompt, sent, wait, wait.equals(timeout));
            } catch (Refusal refusal) {
                if (refusal.isPromptTooLong()) {
                    throw tooLong(prompt, refusal.statedTokenLimit());
                }
                if (!parameters.dropRefused(sent, refusal)) {
                    Thread.sleep(waitAfter(refusal, retries++, limit));
                }
            } catch (UncheckedIOException broken) {
                // A kept connection may have been closed meanwhile. A server that takes none is down.
                IOException cause = broken.getCause();
                if (cause instanceof ConnectException
                        || cause instanceof HttpConnectTimeoutException
                        || retries++ >= MOST_RETRIES) {
                    throw failures.unreachable(broken);
                }
            }
        }
    }

    private Duration waitAfter(Refusal refusal, int retries, Instant limit) {
        Optional<Duration> requested = refusal.requestedWait();
        long backoff = FIRST_BACKOFF_MILLIS << retries;
        Duration wait = requested.orElseGet(
                () -> Duration.ofMillis(backoff + ThreadLocalRandom.current().nextLong(backoff)));
        int mostRetries = requested.isPresent() ? MOST_REQUESTED_WAITS : MOST_RETRIES;
        if (!refusal.mayPass() || retries >= mostRetries || wait.compareTo(until(limit)) >= 0) {
            throw failures.refused(refusal);
        }
        return wait;
    }

    private Completion read(Prompt prompt, ChatResponse response) {
        OpenAiChatResponseMetadata metadata = (OpenAiChatResponseMetadata) response.metadata();
        OpenAiTokenUsage counted = metadata.tokenUsage();
        Usage usage = counted == null
                ? new Usage(1, 0, 0)
                : new Usage(1, orZero(counted.inputTokenCount()), orZero(counted.outputTokenCount()));
        if (ContextLimit.wasCut(prompt, usage.promptTokens(), metadata.systemFingerprint())) {
            throw tooLong(prompt, OptionalInt.of(usage.promptTokens()));
        }
        if (counted != null
                && counted.outputTokensDetails() != null
                && orZero(counted.outputTokensDetails().reasoningTokens()) > 0) {
            parameters.leaveRoomForReasoning();
        }
        return new Completion(
                Reasoning.strip(response.aiMessage().text()), usage, metadata.finishReason() == FinishReason.LENGTH);
    }

    private PromptTooLongException tooLong(Prompt prompt, OptionalInt statedLimit) {
        context.lower(prompt.estimatedTokens() + prompt.mostOutputTokens() + parameters.reasoningTokens(), statedLimit);
        return new PromptTooLongException();
    }

    private static int orZero(@Nullable Integer count) {
        return count == null ? 0 : count;
    }

    private static Duration until(Instant moment) {
        return Duration.between(Instant.now(), moment);
    }

    private static Duration shorter(Duration first, Duration second) {
        return first.compareTo(second) <= 0 ? first : second;
    }
}
