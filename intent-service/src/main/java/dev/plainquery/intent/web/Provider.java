package dev.plainquery.intent.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.intent.reading.Message;
import dev.plainquery.intent.reading.Word;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How one search service is asked, and how its reply is read. */
sealed interface Provider permits DuckDuckGo, Wikipedia, Searxng, Tavily {

    String name();

    HttpRequest.Builder request(String message);

    Stream<Page> pages(JsonNode reply);

    static Provider of(WebSearchSettings.Name name, WebSearchSettings settings) {
        Optional<String> url = settings.url().map(given -> given.toString().replaceFirst("/+$", ""));
        return switch (name) {
            case DUCKDUCKGO -> new DuckDuckGo(url.orElse("https://api.duckduckgo.com"));
            case WIKIPEDIA -> {
                required(settings.contact(), "CONTACT");
                yield new Wikipedia(url.orElse("https://en.wikipedia.org"));
            }
            case SEARXNG -> new Searxng(required(url, "URL"));
            case TAVILY ->
                new Tavily(
                        url.orElse("https://api.tavily.com"),
                        required(settings.key(), "KEY").strip());
        };
    }

    /** The list of results that SearXNG and Tavily both give. */
    static Stream<Page> titledResults(JsonNode reply) {
        return reply.path("results")
                .valueStream()
                .map(result -> new Page(
                        result.path("title").asText(),
                        result.path("url").asText(),
                        result.path("content").asText()));
    }

    static String encoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }

    /** The message without the words that make it a question, for services that look up a topic. */
    static String topicOf(String message) {
        List<Word> words = Message.of(message).words();
        List<Word> topic = words.stream()
                .dropWhile(word -> !word.isContent()
                        || List.of("explain", "define", "describe").contains(word.text()))
                .toList();
        return Word.join(topic.isEmpty() ? words : topic);
    }

    private static String required(Optional<String> value, String setting) {
        return value.orElseThrow(() ->
                new ConfigurationException("This web search provider needs PLAINQUERY_WEB_SEARCH_" + setting + "."));
    }
}
