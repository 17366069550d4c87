package dev.plainquery.model;

import io.quarkus.runtime.configuration.DurationConverter;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.time.Duration;
import java.util.Map;

/** Settings read as the services read them, with their defaults. */
public final class Settings {

    private Settings() {}

    public static ModelSettings of(Map<String, String> variables) {
        return new SmallRyeConfigBuilder()
                .withSources(new EnvConfigSource(variables, 300))
                .withConverter(Duration.class, 200, new DurationConverter())
                .withMapping(ModelSettings.class)
                .build()
                .getConfigMapping(ModelSettings.class);
    }
}
