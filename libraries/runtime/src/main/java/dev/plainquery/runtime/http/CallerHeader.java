package dev.plainquery.runtime.http;

import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** The caller of an internal request. An endpoint takes it as {@code @HeaderParam(CallerHeader.NAME) CallerHeader}. */
public record CallerHeader(Caller caller) {
    public static final String NAME = "Plainquery-Caller";

    public static CallerHeader fromString(String encoded) {
        return new CallerHeader(
                Json.read(new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8), Caller.class));
    }

    String encoded() {
        return Base64.getEncoder().encodeToString(Json.write(caller).getBytes(StandardCharsets.UTF_8));
    }
}
