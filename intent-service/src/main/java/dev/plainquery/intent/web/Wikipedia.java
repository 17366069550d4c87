package dev.plainquery.intent.web;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Comparator;
import java.util.stream.Stream;

/** MediaWiki's search, with each article's first sentences in place of its snippet, which is HTML. */
record Wikipedia(String url) implements Provider {

    private static final String SEARCH =
            "/w/api.php?action=query&format=json&formatversion=2&generator=search&gsrlimit=3"
                    + "&prop=extracts%7Cinfo&inprop=url&exintro=1&explaintext=1&exsentences=4&gsrsearch=";

    @Override
    public String name() {
        return "Wikipedia";
    }

    @Override
    public HttpRequest.Builder request(String message) {
        return HttpRequest.newBuilder(URI.create(url + SEARCH + Provider.encoded(Provider.topicOf(message))));
    }

    @Override
    public Stream<Page> pages(JsonNode reply) {
        return reply.at("/query/pages")
                .valueStream()
                .sorted(Comparator.comparingInt(page -> page.path("index").asInt()))
                .map(page -> new Page(
                        page.path("title").asText(),
                        page.path("fullurl").asText(),
                        page.path("extract").asText()));
    }
}
