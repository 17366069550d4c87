package dev.plainquery.model.remote;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.json.Json;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An error reply from a model server: the one place that decides what such a reply means. */
final class Refusal extends RuntimeException {

    private static final int MOST_CHARACTERS_READ = 4000;
    private static final Pattern TOO_LONG = Pattern.compile(
            "context[ _](length|size|window)|request too large|prompt is too long|reduce the length|maximum model length");
    private static final Pattern STATED_LIMIT = Pattern.compile(
            "(?:\"n_ctx\"\\s*:|maximum (?:context|model) length (?:is|of)|\\blimit:?)\\s*(\\d{3,9})\\b");

    private final int status;
    private final transient HttpHeaders headers;
    private final String body;
    private final String lowerCaseBody;

    Refusal(int status, HttpHeaders headers, String body) {
        super("HTTP " + status, null, false, false);
        this.status = status;
        this.headers = headers;
        this.body = body.substring(0, Math.min(body.length(), MOST_CHARACTERS_READ));
        this.lowerCaseBody = this.body.toLowerCase(Locale.ROOT);
    }

    int status() {
        return status;
    }

    /** OpenAI answers 429 to a request larger than the limit for a minute, which no wait cures. */
    boolean isPromptTooLong() {
        return status == 413 || TOO_LONG.matcher(lowerCaseBody).find();
    }

    OptionalInt statedTokenLimit() {
        Matcher limit = STATED_LIMIT.matcher(lowerCaseBody);
        return limit.find() ? OptionalInt.of(Integer.parseInt(limit.group(1))) : OptionalInt.empty();
    }

    boolean rejects(String parameter) {
        return (status == 400 || status == 422) && lowerCaseBody.contains(parameter);
    }

    boolean mayPass() {
        return status == 408
                || status == 409
                || status >= 500
                || (status == 429 && !lowerCaseBody.contains("insufficient_quota"));
    }

    Optional<Duration> requestedWait() {
        return RetryAfter.in(headers);
    }

    /** The server's own words; empty for a page from a proxy. */
    String explanation() {
        try {
            JsonNode reply = Json.MAPPER.readTree(body);
            return Stream.of(reply.at("/error/message"), reply.path("error"), reply.path("message"))
                    .filter(JsonNode::isTextual)
                    .map(JsonNode::asText)
                    .findFirst()
                    .orElse("");
        } catch (JsonProcessingException notJson) {
            return "";
        }
    }
}
