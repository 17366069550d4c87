package dev.plainquery.model.remote;

import dev.plainquery.model.Prompt;
import java.time.Duration;
import java.time.Instant;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** How many tokens a model takes: what is set, or less for a while after it turned a prompt down. */
final class ContextLimit {

    /** An operator may raise the server's limit meanwhile. */
    private static final Duration REMEMBERED_FOR = Duration.ofMinutes(30);

    private static final int SMALLEST_CONTEXT = 1024;
    private static final int OLLAMA_SPARE_TOKENS = 4;

    private record Lowered(int tokens, Instant until) {}

    private final int configured;
    private volatile Lowered lowered = new Lowered(0, Instant.MIN);

    ContextLimit(int configured) {
        this.configured = configured;
    }

    int tokens() {
        Lowered known = lowered;
        return Instant.now().isBefore(known.until()) ? known.tokens() : configured;
    }

    /**
     * A schema takes more tokens than four characters each suggest, so the limit goes below what the server stated.
     *
     * @param refusedTokens the estimate of the request that did not fit
     */
    void lower(int refusedTokens, OptionalInt stated) {
        int tooMany = Math.min(refusedTokens, stated.orElse(refusedTokens));
        int fitting = Math.min(tokens(), Math.max(SMALLEST_CONTEXT, tooMany / 4 * 3));
        lowered = new Lowered(fitting, Instant.now().plus(REMEMBERED_FOR));
    }

    /**
     * Ollama cuts a long prompt and answers all the same. It shows in a count that fills a context exactly, or in one
     * far below what any tokenizer would make of the text.
     */
    static boolean wasCut(Prompt prompt, int tokensRead, @Nullable String fingerprint) {
        boolean fillsContext = (tokensRead + OLLAMA_SPARE_TOKENS) % SMALLEST_CONTEXT <= 2 * OLLAMA_SPARE_TOKENS
                && tokensRead + OLLAMA_SPARE_TOKENS >= 2 * SMALLEST_CONTEXT;
        return ("fp_ollama".equals(fingerprint) && fillsContext)
                || (tokensRead >= SMALLEST_CONTEXT && tokensRead < prompt.estimatedTokens() * 0.6);
    }
}
