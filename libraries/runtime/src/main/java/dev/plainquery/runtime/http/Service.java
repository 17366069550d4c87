package dev.plainquery.runtime.http;

import dev.plainquery.runtime.RuntimeSettings;
import java.net.URI;
import java.util.Locale;

/** A service that others send requests to. Its internal endpoints lie under {@code /internal/<name>}. */
public enum Service {
    INTENT,
    SQLGEN,
    EXECUTOR,
    LEARNING;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public URI url(RuntimeSettings settings) {
        return switch (this) {
            case INTENT -> settings.intentUrl();
            case SQLGEN -> settings.sqlgenUrl();
            case EXECUTOR -> settings.executorUrl();
            case LEARNING -> settings.learningUrl();
        };
    }
}
