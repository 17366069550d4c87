package dev.plainquery.intent.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.json.Json;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.stream.Stream;

/** A class, since a record would print its key. */
final class Tavily implements Provider {

    private final String url;
    private final String key;

    Tavily(String url, String key) {
        this.url = url;
        this.key = key;
    }

    @Override
    public String name() {
        return "Tavily";
    }

    @Override
    public HttpRequest.Builder request(String message) {
        return HttpRequest.newBuilder(URI.create(url + "/search"))
                .header("Authorization", "Bearer " + key)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(Json.write(Map.of("query", message))));
    }

    @Override
    public Stream<Page> pages(JsonNode reply) {
        return Provider.titledResults(reply);
    }
}
