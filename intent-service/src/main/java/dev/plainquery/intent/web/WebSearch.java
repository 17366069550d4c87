package dev.plainquery.intent.web;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.plainquery.catalog.words.Excerpt;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.model.remote.RetryAfter;
import dev.plainquery.model.remote.TimeLimit;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/** Sends a message, and nothing else, to the search provider. What comes back is cut to size and kept as text. */
public final class WebSearch {

    /** Wikipedia allows three calls at once, and no provider needs more. */
    private static final int MOST_CALLS_AT_ONCE = 3;

    private static final int MOST_QUERY_CHARACTERS = 300;
    private static final int MOST_REPLY_BYTES = 2 << 20;
    private static final int MOST_PAGES = 4;
    private static final int MOST_TITLE_CHARACTERS = 120;
    private static final int MOST_TEXT_CHARACTERS = 700;
    private static final Pattern WEB_ADDRESS = Pattern.compile("https?://[^\\s\\p{Cntrl}]{1,500}");

    private final Provider provider;
    private final String userAgent;
    private final Duration timeout;
    private final Semaphore calls = new Semaphore(MOST_CALLS_AT_ONCE, true);
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private record Received(int status, HttpHeaders headers, String body) {}

    private WebSearch(Provider provider, String userAgent, Duration timeout) {
        this.provider = provider;
        this.userAgent = userAgent;
        this.timeout = timeout;
    }

    /** Empty while no provider is set. */
    public static Optional<WebSearch> of(WebSearchSettings settings, String version) {
        String userAgent = "Plainquery/" + version
                + settings.contact().map(" (%s)"::formatted).orElse("");
        return settings.provider()
                .map(name -> new WebSearch(Provider.of(name, settings), userAgent, settings.timeout()));
    }

    /** The best pages first. Throws {@code SEARCH_UNAVAILABLE} when the provider fails. */
    public List<Page> pagesOn(String message) {
        HttpRequest request = provider.request(cut(message, MOST_QUERY_CHARACTERS))
                .header("User-Agent", userAgent)
                .build();
        Received reply = replyTo(request);
        if (reply.status() / 100 != 2) {
            throw failure("answered HTTP " + reply.status() + ".", hintFor(reply.status()));
        }
        try {
            // DuckDuckGo labels its JSON as a script, so the content type is not looked at.
            return provider.pages(Json.MAPPER.readTree(reply.body()))
                    .filter(page -> !page.text().isBlank()
                            && WEB_ADDRESS.matcher(page.url()).matches())
                    .limit(MOST_PAGES)
                    .map(page -> new Page(
                            cut(page.title().isBlank() ? page.text() : page.title(), MOST_TITLE_CHARACTERS),
                            page.url(),
                            cut(page.text(), MOST_TEXT_CHARACTERS)))
                    .toList();
        } catch (JsonProcessingException notJson) {
            throw failure("gave a reply that is not JSON.", "Check PLAINQUERY_WEB_SEARCH_URL.");
        }
    }

    private Received replyTo(HttpRequest request) {
        try {
            return TimeLimit.call(timeout, () -> sendObeyingRetryAfter(request));
        } catch (ExecutionException | TimeoutException failed) {
            throw failure("did not answer.", "Ask again later, or check PLAINQUERY_WEB_SEARCH_URL.");
        }
    }

    /** The wait keeps its place among the calls, so that the others slow down too. */
    private Received sendObeyingRetryAfter(HttpRequest request) throws IOException, InterruptedException {
        calls.acquire();
        try {
            Received first = send(request);
            Optional<Duration> wait = RetryAfter.in(first.headers()).filter(asked -> asked.compareTo(timeout) < 0);
            if (wait.isEmpty() || (first.status() != 429 && first.status() != 503)) {
                return first;
            }
            Thread.sleep(wait.get());
            return send(request);
        } finally {
            calls.release();
        }
    }

    private Received send(HttpRequest request) throws IOException, InterruptedException {
        HttpResponse<InputStream> response = client.send(request, HttpResponse.BodyHandlers.ofInputStream());
        try (InputStream body = response.body()) {
            return new Received(
                    response.statusCode(),
                    response.headers(),
                    new String(body.readNBytes(MOST_REPLY_BYTES), StandardCharsets.UTF_8));
        }
    }

    private static String hintFor(int status) {
        return switch (status) {
            case 401 -> "Check PLAINQUERY_WEB_SEARCH_KEY.";
            case 403 -> "Check that the service allows this client. SearXNG needs json among its search.formats.";
            case 429, 432, 433 -> "Its rate limit or its plan is used up.";
            default -> "Ask again later.";
        };
    }

    private FailureException failure(String predicate, String hint) {
        return new FailureException(ErrorCode.SEARCH_UNAVAILABLE, provider.name() + " " + predicate, hint);
    }

    private static String cut(String text, int mostCharacters) {
        return Excerpt.of(text.strip().replaceAll("\\s+", " "), mostCharacters - 1);
    }
}
