package dev.plainquery.gateway.signin;

import dev.plainquery.events.query.Caller;
import dev.plainquery.gateway.http.Refusal;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Turns an {@code Authorization} header into an identity. */
@Startup
@Singleton
final class Credentials {
    private static final String SCHEME = "Bearer ";
    private static final int SHORTEST_ADMIN_KEY = 16;

    private final SignInSettings settings;
    private final ApiKeys keys;
    private final OidcTokens tokens;

    Credentials(SignInSettings settings, ApiKeys keys, OidcTokens tokens) {
        if (!settings.isRequired() && !settings.standalone()) {
            throw new IllegalStateException(
                    "A separate gateway needs sign-in: set PLAINQUERY_ADMIN_KEY or PLAINQUERY_OIDC_ISSUER.");
        }
        if (settings.adminKey()
                .filter(key -> key.strip().length() < SHORTEST_ADMIN_KEY)
                .isPresent()) {
            throw new IllegalStateException(
                    "PLAINQUERY_ADMIN_KEY must have at least " + SHORTEST_ADMIN_KEY + " characters.");
        }
        this.settings = settings;
        this.keys = keys;
        this.tokens = tokens;
    }

    Identity verify(@Nullable String authorization) {
        if (authorization == null && !settings.isRequired()) {
            return Identity.administrator(Caller.LOCAL.principal(), Caller.LOCAL.name());
        }
        if (authorization == null || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            throw Refusal.unauthenticated("The request has no key or token.");
        }
        String secret = authorization.substring(SCHEME.length()).strip();
        if (settings.adminKey().filter(key -> isSame(secret, key.strip())).isPresent()) {
            return Identity.administrator("key:admin", "administrator");
        }
        if (secret.startsWith(ApiKeys.PREFIX) || settings.oidc().issuer().isEmpty()) {
            return keys.holderOf(secret)
                    .orElseThrow(() -> Refusal.unauthenticated("The key is not known, or was revoked."));
        }
        return tokens.verify(secret);
    }

    private static boolean isSame(String sent, String expected) {
        return MessageDigest.isEqual(sent.getBytes(StandardCharsets.UTF_8), expected.getBytes(StandardCharsets.UTF_8));
    }
}
