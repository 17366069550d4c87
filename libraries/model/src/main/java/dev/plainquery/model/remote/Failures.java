package dev.plainquery.model.remote;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpConnectTimeoutException;
import java.util.Optional;
import javax.net.ssl.SSLException;

/** Puts a model's failures into words that name the cause and the setting to check, and never the key. */
final class Failures {

    private static final int MOST_QUOTED_CHARACTERS = 300;

    private final String subject;
    private final Optional<String> key;

    Failures(URI url, String name, Optional<String> key) {
        this.subject = "The model " + name + " at " + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
        this.key = key;
    }

    FailureException refused(Refusal refusal) {
        // The text of an authentication error quotes part of the key.
        if (refusal.status() == 401 || refusal.status() == 403) {
            return failure("did not accept the key (HTTP " + refusal.status() + ").", "Check PLAINQUERY_MODEL_KEY.");
        }
        String said = key.map(secret -> refusal.explanation().replace(secret, "[key]"))
                .orElseGet(refusal::explanation);
        String quoted =
                said.isBlank() ? "." : ": " + said.substring(0, Math.min(said.length(), MOST_QUOTED_CHARACTERS));
        return failure(
                "answered HTTP " + refusal.status() + quoted,
                switch (refusal.status()) {
                    case 404 -> "Check PLAINQUERY_MODEL_NAME, and that PLAINQUERY_MODEL_URL ends in /v1.";
                    case 429 -> "Ask again later, or raise the limit with the model's provider.";
                    default -> "Ask again later, or look at the model server's log.";
                });
    }

    FailureException unreachable(UncheckedIOException broken) {
        String reason =
                switch (broken.getCause()) {
                    case HttpConnectTimeoutException ignored -> "did not accept a connection in time.";
                    case ConnectException ignored -> "cannot be reached.";
                    case SSLException ignored -> "has no TLS connection that Plainquery can trust.";
                    case null, default -> "closed the connection before it answered.";
                };
        return failure(reason, "Check PLAINQUERY_MODEL_URL, and that the model server is running.");
    }

    FailureException timedOut() {
        return failure("did not answer in time.", "Ask again later, or raise PLAINQUERY_MODEL_TIMEOUT.");
    }

    FailureException busy() {
        return failure("is busy with other questions.", "Ask again later, or raise PLAINQUERY_MODEL_CONCURRENCY.");
    }

    FailureException unreadable() {
        return failure(
                "gave a reply that is not a chat completion.",
                "Check that PLAINQUERY_MODEL_URL is an OpenAI-compatible base URL.");
    }

    FailureException notListed() {
        return failure("is not among those that the server lists.", "Check PLAINQUERY_MODEL_NAME.");
    }

    private FailureException failure(String predicate, String hint) {
        return new FailureException(ErrorCode.MODEL_UNAVAILABLE, subject + " " + predicate, hint);
    }
}
