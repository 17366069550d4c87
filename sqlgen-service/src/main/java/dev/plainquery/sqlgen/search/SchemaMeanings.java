package dev.plainquery.sqlgen.search;

import dev.plainquery.sqlgen.embeddings.Embeddings;
import dev.plainquery.sqlgen.embeddings.Meaning;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The embeddings of some texts of a schema: worked out in the background when first wanted, and used once all are there. */
final class SchemaMeanings {
    /** Below this, two texts have nothing to do with each other. */
    private static final float LEAST_LIKENESS = 0.25f;

    private final Embeddings embeddings;
    private final Supplier<List<String>> texts;
    private final AtomicReference<@Nullable CompletableFuture<List<Meaning>>> work = new AtomicReference<>();

    SchemaMeanings(Embeddings embeddings, Supplier<List<String>> texts) {
        this.embeddings = embeddings;
        this.texts = texts;
    }

    /** Starts the work, or starts it again after a failure. */
    boolean isReady() {
        CompletableFuture<List<Meaning>> current = work.get();
        if ((current == null || current.isCompletedExceptionally()) && embeddings.isAvailable()) {
            current = embeddings.inBackground(texts.get());
            work.set(current);
        }
        return current != null && current.isDone() && !current.isCompletedExceptionally();
    }

    /** For each text, from 0 for an unrelated one to 1. Only once ready. */
    float[] likeness(Meaning question) {
        List<Meaning> meanings = Objects.requireNonNull(work.get()).join();
        float[] likeness = new float[meanings.size()];
        for (int index = 0; index < likeness.length; index++) {
            likeness[index] =
                    Math.max(0, question.likeness(meanings.get(index)) - LEAST_LIKENESS) / (1 - LEAST_LIKENESS);
        }
        return likeness;
    }
}
