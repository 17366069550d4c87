package dev.plainquery.intent.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.stream.Stream;

/** A SearXNG instance with {@code json} among its {@code search.formats}. */
record Searxng(String url) implements Provider {

    @Override
    public String name() {
        return "SearXNG";
    }

    @Override
    public HttpRequest.Builder request(String message) {
        return HttpRequest.newBuilder(URI.create(url + "/search?format=json&q=" + Provider.encoded(message)));
    }

    @Override
    public Stream<Page> pages(JsonNode reply) {
        if (reply.path("results").isEmpty()
                && !reply.path("unresponsive_engines").isEmpty()) {
            throw new FailureException(
                    ErrorCode.SEARCH_UNAVAILABLE,
                    "SearXNG found nothing, because its engines did not respond.",
                    "Look at the engines on its statistics page.");
        }
        return Provider.titledResults(reply);
    }
}
