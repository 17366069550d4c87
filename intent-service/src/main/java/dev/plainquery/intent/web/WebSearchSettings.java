package dev.plainquery.intent.web;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;

@ConfigMapping(prefix = "plainquery.web.search")
public interface WebSearchSettings {

    /** While it is unset, nothing is sent to any search service. */
    Optional<Name> provider();

    /** The service's base URL. SearXNG needs it; the others have a public one. */
    Optional<URI> url();

    /** Tavily's key. */
    Optional<String> key();

    /** An e-mail address or page for the User-Agent, which Wikipedia requires. */
    Optional<String> contact();

    /** The longest wait for one search, retries included. */
    @WithDefault("10s")
    Duration timeout();

    enum Name {
        DUCKDUCKGO,
        WIKIPEDIA,
        SEARXNG,
        TAVILY
    }
}
