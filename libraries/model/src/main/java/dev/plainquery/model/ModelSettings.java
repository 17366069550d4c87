package dev.plainquery.model;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;

@ConfigMapping(prefix = "plainquery")
public interface ModelSettings {

    /** An OpenAI-compatible base URL. While it is unset, nothing is sent to any model. */
    @WithName("model.url")
    Optional<URI> url();

    /** The model that writes SQL. */
    @WithName("model.name")
    Optional<String> name();

    /** Sent as a bearer token; local servers need none. */
    @WithName("model.key")
    Optional<String> key();

    /** The model for intents, replies and narration; by default the one that writes SQL. */
    @WithName("chat.model.name")
    Optional<String> chatName();

    /** The longest wait for one reply. */
    @WithName("model.timeout")
    @WithDefault("90s")
    Duration timeout();

    /** How many calls of one model may be under way in one process. */
    @WithName("model.concurrency")
    @WithDefault("256")
    int concurrency();

    /** How many tokens a prompt and its reply may take together. */
    @WithName("model.context.tokens")
    @WithDefault("32768")
    int contextTokens();

    /** Added to the output cap of a model that is seen to reason. */
    @WithName("model.reasoning.tokens")
    @WithDefault("2048")
    int reasoningTokens();

    /** Sent as {@code reasoning_effort} when set. */
    @WithName("model.reasoning.effort")
    Optional<String> reasoningEffort();
}
