package dev.plainquery.model.remote;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.http.client.HttpMethod;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.plainquery.events.json.Json;
import dev.plainquery.model.Prompt;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpConnectTimeoutException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/**
 * Single requests to an OpenAI-compatible server. Each ends in its result, a {@link Refusal}, an
 * {@link UncheckedIOException} or a {@link FailureException}.
 */
final class Endpoint {

    private final String baseUrl;
    private final Optional<String> key;
    private final Failures failures;
    private final Transport transport = new Transport();
    private final Outage outage = new Outage(Clock.systemUTC());
    private final OpenAiChatModel client;

    Endpoint(URI url, String name, Optional<String> key, Failures failures) {
        this.baseUrl = url.toString().replaceFirst("/+$", "");
        this.key = key;
        this.failures = failures;
        this.client = OpenAiChatModel.builder()
                .httpClientBuilder(transport)
                .baseUrl(baseUrl)
                .apiKey(key.orElse(null))
                .modelName(name)
                .maxRetries(0)
                .build();
    }

    /** @param fullWait false when a deadline has shortened the wait, so that a timeout says nothing about the server */
    ChatResponse chat(Prompt prompt, ChatRequestParameters parameters, Duration wait, boolean fullWait) {
        if (!outage.admitsCall()) {
            throw failures.timedOut();
        }
        List<ChatMessage> messages = prompt.system().isBlank()
                ? List.of(UserMessage.from(prompt.user()))
                : List.of(SystemMessage.from(prompt.system()), UserMessage.from(prompt.user()));
        ChatRequest request =
                ChatRequest.builder().messages(messages).parameters(parameters).build();
        try {
            ChatResponse response = within(wait, () -> client.chat(request));
            outage.answered();
            return response;
        } catch (TimeoutException timeout) {
            if (fullWait) {
                outage.timedOut();
            }
            throw failures.timedOut();
        } catch (UncheckedIOException broken) {
            if (broken.getCause() instanceof HttpConnectTimeoutException) {
                outage.timedOut();
            }
            throw broken;
        }
    }

    List<String> modelNames(Duration wait) {
        HttpRequest.Builder request =
                HttpRequest.builder().method(HttpMethod.GET).url(baseUrl, "models");
        key.ifPresent(secret -> request.addHeader("Authorization", "Bearer " + secret));
        try {
            return within(
                            wait,
                            () -> Json.MAPPER.readTree(
                                    transport.execute(request.build()).body()))
                    .path("data")
                    .valueStream()
                    .map(model -> model.path("id").asText())
                    .toList();
        } catch (TimeoutException timeout) {
            throw failures.timedOut();
        }
    }

    private <T> T within(Duration wait, Callable<T> request) throws TimeoutException {
        try {
            return TimeLimit.call(wait, request);
        } catch (ExecutionException failed) {
            throw ownCause(failed);
        }
    }

    /** LangChain4j wraps what the transport throws. Anything else comes from reading the reply. */
    private RuntimeException ownCause(Throwable failed) {
        for (Throwable cause = failed; cause != null; cause = cause.getCause()) {
            if (cause instanceof Refusal || cause instanceof UncheckedIOException) {
                return (RuntimeException) cause;
            }
        }
        return failures.unreadable();
    }
}
