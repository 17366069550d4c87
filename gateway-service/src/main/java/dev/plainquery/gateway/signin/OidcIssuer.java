package dev.plainquery.gateway.signin;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.gateway.http.Fields;
import dev.plainquery.gateway.http.Refusal;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The issuer's side of OIDC. Nothing is fetched before the first sign-in, so start-up never waits for it. */
@Singleton
final class OidcIssuer {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);
    private static final int MOST_KEY_SET_BYTES = 1024 * 1024;

    private final SignInSettings.Oidc settings;
    private volatile @Nullable Discovered discovered;

    record Metadata(
            @Nullable String issuer,
            @Nullable URI jwksUri,
            @Nullable URI authorizationEndpoint,
            @Nullable URI tokenEndpoint) {}

    record Discovered(Metadata metadata, JWKSource<SecurityContext> keys) {}

    /** What a browser brings back from the issuer's sign-in page. */
    record Code(
            @Nullable String code,
            @Nullable String codeVerifier,
            @Nullable String redirectUri) {}

    OidcIssuer(SignInSettings settings) {
        this.settings = settings.oidc();
    }

    Discovered discovered() {
        Discovered known = discovered;
        if (known == null) {
            known = discover();
            discovered = known;
        }
        return known;
    }

    URI authorizationEndpoint() {
        return browserEndpoint(Metadata::authorizationEndpoint);
    }

    /** Trades a code for a token here, so that the console's pages may talk to their own origin alone. */
    String redeem(Code code) {
        URI endpoint = browserEndpoint(Metadata::tokenEndpoint);
        if (code.code() == null || code.codeVerifier() == null || code.redirectUri() == null) {
            throw Fields.invalid("Send \"code\", \"code_verifier\" and \"redirect_uri\".");
        }
        Map<String, String> form = new HashMap<>(Map.of(
                "grant_type", "authorization_code",
                "client_id", settings.clientId().orElseThrow(),
                "code", code.code(),
                "code_verifier", code.codeVerifier(),
                "redirect_uri", code.redirectUri()));
        settings.clientSecret().ifPresent(secret -> form.put("client_secret", secret));
        String body = form.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), StandardCharsets.UTF_8))
                .collect(Collectors.joining("&"));
        JsonNode reply = fetch(
                HttpRequest.newBuilder(endpoint)
                        .header("Content-Type", MediaType.APPLICATION_FORM_URLENCODED)
                        .POST(HttpRequest.BodyPublishers.ofString(body)),
                JsonNode.class);
        // The ID token is the one that is addressed to the client; an access token is addressed to an audience.
        boolean isForClient =
                settings.audience().isEmpty() || settings.audience().equals(settings.clientId());
        JsonNode token = reply.path(isForClient ? "id_token" : "access_token");
        if (!token.isTextual()) {
            throw Refusal.unauthenticated("The issuer did not accept the sign-in code.");
        }
        return token.asText();
    }

    private URI browserEndpoint(Function<Metadata, @Nullable URI> which) {
        return settings.issuer()
                .flatMap(issuer -> settings.clientId())
                .map(client -> which.apply(discovered().metadata()))
                .orElseThrow(
                        () -> new FailureException(ErrorCode.NOT_FOUND, "Signing in through a browser is not set up."));
    }

    private Discovered discover() {
        String issuer = settings.issuer().orElseThrow();
        URI address = URI.create(issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration");
        Metadata metadata = fetch(HttpRequest.newBuilder(address), Metadata.class);
        if (!issuer.equals(metadata.issuer()) || metadata.jwksUri() == null) {
            throw new FailureException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    "The OIDC issuer does not describe itself under the name that is set.",
                    "PLAINQUERY_OIDC_ISSUER must equal \"issuer\" in " + address + ".");
        }
        int wait = (int) LONGEST_WAIT.toMillis();
        try {
            return new Discovered(
                    metadata,
                    JWKSourceBuilder.create(
                                    metadata.jwksUri().toURL(),
                                    new DefaultResourceRetriever(wait, wait, MOST_KEY_SET_BYTES))
                            .refreshAheadCache(false)
                            .build());
        } catch (IOException exception) {
            throw unreachable(exception);
        }
    }

    private static <T> T fetch(HttpRequest.Builder request, Class<T> type) {
        try (HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(LONGEST_WAIT)
                .build()) {
            return Json.MAPPER.readValue(
                    client.send(request.timeout(LONGEST_WAIT).build(), HttpResponse.BodyHandlers.ofByteArray())
                            .body(),
                    type);
        } catch (IOException exception) {
            throw unreachable(exception);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw unreachable(interruption);
        }
    }

    static FailureException unreachable(Exception cause) {
        return new FailureException(
                new Failure(ErrorCode.SERVICE_UNAVAILABLE, "The OIDC issuer did not answer.", "Try again shortly."),
                cause);
    }
}
