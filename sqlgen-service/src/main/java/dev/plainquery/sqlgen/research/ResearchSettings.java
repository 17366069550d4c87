package dev.plainquery.sqlgen.research;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;

@ConfigMapping(prefix = "plainquery")
public interface ResearchSettings {
    /** A schema up to this size goes into the prompt whole; no prompt holds more schema than this. */
    @WithName("schema.tokens")
    @WithDefault("3000")
    int schemaTokens();

    /** Of a larger schema, less likely tables are added to those that a question needs until the prompt has this size. */
    @WithName("prompt.tokens")
    @WithDefault("1450")
    int promptTokens();
}
