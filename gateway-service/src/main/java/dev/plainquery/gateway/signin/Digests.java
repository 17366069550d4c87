package dev.plainquery.gateway.signin;

import dev.plainquery.events.json.Json;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Keyed digests: the same on every gateway and after a restart, and no help in guessing what went in. */
@Startup
@Singleton
public final class Digests {
    private static final String ALGORITHM = "HmacSHA256";

    private final SecretKeySpec key;

    public Digests(SignInSettings settings) {
        key = new SecretKeySpec(Base64.getDecoder().decode(settings.sealingKey().strip()), ALGORITHM);
    }

    /** The parts are taken as a JSON list, so no two lists run together into the same text. */
    public String of(Object... parts) {
        try {
            Mac digest = Mac.getInstance(ALGORITHM);
            digest.init(key);
            return Base64.getUrlEncoder()
                    .withoutPadding()
                    .encodeToString(digest.doFinal(Json.write(parts).getBytes(StandardCharsets.UTF_8)));
        } catch (GeneralSecurityException exception) {
            throw new IllegalStateException(exception);
        }
    }
}
