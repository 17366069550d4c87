package dev.plainquery.sqlgen.embeddings;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Embeds schemas on one background thread, and questions as they come. While the model is missing or failing there are
 * no embeddings, and search goes by words.
 */
public final class Embeddings implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Embeddings.class);
    private static final int BATCH = 64;
    private static final Duration REST_AFTER_FAILURE = Duration.ofMinutes(5);

    private final @Nullable Callable<Embedder> source;
    private final ExecutorService background = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().daemon().name("embeddings").factory());

    /** By text, so that a changed catalog, another role's view and a second connection cost only what is new. */
    private final Cache<String, Meaning> known =
            Caffeine.newBuilder().maximumSize(100_000).build();

    private volatile @Nullable Embedder embedder;
    private volatile Instant restUntil = Instant.MIN;

    public Embeddings(@Nullable Callable<Embedder> source) {
        this.source = source;
    }

    public static Embeddings none() {
        return new Embeddings(null);
    }

    public boolean isAvailable() {
        return source != null && Instant.now().isAfter(restUntil);
    }

    /** The meanings of the texts in order, or an exception. */
    public CompletableFuture<List<Meaning>> inBackground(List<String> texts) {
        return CompletableFuture.supplyAsync(() -> all(texts), background);
    }

    public Optional<Meaning> now(String text) {
        Embedder loaded = embedder;
        if (loaded == null || !isAvailable() || text.isBlank()) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Meaning(loaded.embed(List.of(text)).getFirst()));
        } catch (RuntimeException failure) {
            // Its message could quote the question.
            rest(failure.getClass().getSimpleName());
            return Optional.empty();
        }
    }

    private List<Meaning> all(List<String> texts) {
        if (source == null || !isAvailable()) {
            throw new IllegalStateException("There is no embedding model");
        }
        try {
            Embedder loaded = embedder;
            if (loaded == null) {
                loaded = source.call();
                embedder = loaded;
                LOG.info("The embedding model is ready.");
            }
            Map<String, Meaning> meanings = new HashMap<>(known.getAllPresent(texts));
            List<String> missing = texts.stream()
                    .distinct()
                    .filter(text -> !meanings.containsKey(text))
                    .toList();
            for (int start = 0; start < missing.size() && !background.isShutdown(); start += BATCH) {
                List<String> batch = missing.subList(start, Math.min(missing.size(), start + BATCH));
                List<float[]> vectors = loaded.embed(batch);
                for (int index = 0; index < batch.size(); index++) {
                    Meaning meaning = new Meaning(vectors.get(index));
                    meanings.put(batch.get(index), meaning);
                    known.put(batch.get(index), meaning);
                }
            }
            return texts.stream().map(meanings::get).toList();
        } catch (Exception | LinkageError failure) {
            rest(failure.toString());
            throw new IllegalStateException(failure);
        }
    }

    private void rest(String cause) {
        restUntil = Instant.now().plus(REST_AFTER_FAILURE);
        LOG.warnf("Column search uses words alone for now, because embedding failed: %s", cause);
    }

    @Override
    public void close() {
        background.shutdownNow();
    }
}
