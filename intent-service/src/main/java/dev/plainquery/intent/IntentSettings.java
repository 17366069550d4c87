package dev.plainquery.intent;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;

@ConfigMapping(prefix = "plainquery")
public interface IntentSettings {

    /** Whether to turn down general questions, and keep the chat model out of small talk. */
    @WithName("data.only")
    @WithDefault("false")
    boolean dataOnly();
}
