package dev.plainquery.gateway.conversations;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** How much of a conversation is kept, and how much of that goes into a prompt. */
@ConfigMapping(prefix = "plainquery.conversation")
public interface ConversationSettings {
    /** How many exchanges are kept. */
    @WithDefault("5")
    int exchanges();

    /** A longer message is cut. */
    @WithDefault("500")
    int messageTokens();

    /** How many exchanges a prompt is told of. */
    @WithDefault("3")
    int promptExchanges();

    /** How much of each message a prompt gets. */
    @WithDefault("200")
    int promptCharacters();

    /** How long a conversation outlives its last question. */
    @WithDefault("2d")
    Duration lifetime();
}
