package dev.plainquery.intent.web;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.stream.Stream;

/** The Instant Answer API, which knows topics and not pages. An empty reply is normal. */
record DuckDuckGo(String url) implements Provider {

    @Override
    public String name() {
        return "DuckDuckGo";
    }

    @Override
    public HttpRequest.Builder request(String message) {
        return HttpRequest.newBuilder(URI.create(url + "/?format=json&no_html=1&no_redirect=1&skip_disambig=1&q="
                + Provider.encoded(Provider.topicOf(message))));
    }

    @Override
    public Stream<Page> pages(JsonNode reply) {
        String heading = reply.path("Heading").asText();
        return Stream.concat(
                Stream.of(
                        new Page(
                                heading,
                                reply.path("AbstractURL").asText(),
                                reply.path("AbstractText").asText()),
                        new Page(
                                heading,
                                reply.path("DefinitionURL").asText(),
                                reply.path("Definition").asText())),
                reply.path("RelatedTopics")
                        .valueStream()
                        .map(topic -> new Page(
                                "",
                                topic.path("FirstURL").asText(),
                                topic.path("Text").asText())));
    }
}
