package dev.plainquery.runtime.http;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.runtime.RuntimeSettings;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Lets only the holders of the internal key reach internal endpoints, which trust the caller they are told of. */
@Singleton
public final class InternalAuthentication {
    static final String PREFIX = "/internal/";
    static final String KEY_HEADER = "Plainquery-Internal-Key";

    /** Filters are made before the settings can be read. */
    private final Provider<RuntimeSettings> settings;

    InternalAuthentication(Provider<RuntimeSettings> settings) {
        this.settings = settings;
    }

    @Internal
    @ServerRequestFilter
    public void requireKey(ContainerRequestContext request) {
        byte[] key = settings.get().internalKey().getBytes(StandardCharsets.UTF_8);
        String sent = request.getHeaderString(KEY_HEADER);
        if (sent == null || !MessageDigest.isEqual(key, sent.getBytes(StandardCharsets.UTF_8))) {
            throw new FailureException(ErrorCode.NOT_FOUND, "There is nothing at this address.");
        }
    }
}
