package dev.plainquery.sqlgen.embeddings;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;

@ConfigMapping(prefix = "plainquery.embeddings")
public interface EmbeddingSettings {
    /** Whether search goes by meaning as well as by words. When false, nothing is fetched or embedded. */
    @WithDefault("true")
    boolean enabled();

    /** A folder with a BERT-style sentence model: {@code vocab.txt} and its ONNX file. Unset: MiniLM from the hub. */
    Optional<Path> folder();

    /** Where the model is fetched from, once. */
    @WithDefault("https://huggingface.co")
    URI hub();

    /** Where the fetched model is kept. */
    @WithDefault("${XDG_CACHE_HOME:${user.home}/.cache}/plainquery")
    Path cache();

    /** An OpenAI-compatible base URL, used instead of a local model. It gets names, descriptions and questions. */
    Optional<URI> url();

    /** The model to ask for at that URL. */
    @WithDefault("text-embedding-3-small")
    String name();

    /** Sent to that URL as a bearer token. */
    Optional<String> key();
}
