package dev.plainquery.executor.policies;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A policy as an administrator sends it. What a {@code GET} adds is passed over, so that its reply can be sent back. */
@JsonIgnoreProperties("role")
public record PolicyRequest(
        @Nullable Map<String, @Nullable Rule> tables,
        @Nullable Boolean curates) {

    @JsonIgnoreProperties("known_columns")
    public record Rule(
            @Nullable String rows,
            @Nullable List<@Nullable String> hide,
            @Nullable List<@Nullable String> mask) {}
}
