package dev.plainquery.gateway;

import io.quarkus.runtime.configuration.DurationConverter;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;

/** Settings with their real defaults. */
public final class TestSettings {
    private TestSettings() {}

    /** The names leave out {@code plainquery.}. */
    public static <T> T of(Class<T> mapping, Map<String, String> values) {
        SmallRyeConfigBuilder builder = new SmallRyeConfigBuilder()
                .withMapping(mapping)
                .withValidateUnknown(false)
                .withConverter(Duration.class, 200, new DurationConverter())
                .withDefaultValue("plainquery.sealing.key", Base64.getEncoder().encodeToString(new byte[32]));
        values.forEach((name, value) -> builder.withDefaultValue("plainquery." + name, value));
        return builder.build().getConfigMapping(mapping);
    }
}
