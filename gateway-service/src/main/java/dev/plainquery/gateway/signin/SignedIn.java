package dev.plainquery.gateway.signin;

import jakarta.enterprise.context.RequestScoped;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The identity behind the request in hand. */
@RequestScoped
public class SignedIn {
    private @Nullable Identity identity;

    public Identity identity() {
        return Objects.requireNonNull(identity, "This endpoint signs nobody in");
    }

    void as(Identity verified) {
        identity = verified;
    }
}
