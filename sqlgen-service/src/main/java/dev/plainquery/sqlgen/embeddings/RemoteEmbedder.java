package dev.plainquery.sqlgen.embeddings;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.http.client.jdk.JdkHttpClient;
import dev.langchain4j.model.openai.OpenAiEmbeddingModel;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** An OpenAI-compatible embeddings endpoint. */
final class RemoteEmbedder implements Embedder {
    /** A question waits for this call, and is searched by words alone after it. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private final OpenAiEmbeddingModel client;

    RemoteEmbedder(URI url, String name, Optional<String> key) {
        client = OpenAiEmbeddingModel.builder()
                // Some model servers drop the body of a request that offers to upgrade to HTTP/2.
                .httpClientBuilder(JdkHttpClient.builder()
                        .httpClientBuilder(HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1)))
                .baseUrl(url.toString())
                .modelName(name)
                .apiKey(key.orElse(null))
                .timeout(LONGEST_WAIT)
                .maxRetries(0)
                .build();
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        return client.embedAll(texts.stream().map(TextSegment::from).toList()).content().stream()
                .map(Embedding::vector)
                .toList();
    }
}
