package dev.plainquery.system.gateway;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.sun.net.httpserver.HttpServer;
import dev.plainquery.events.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** An OIDC issuer on loopback, which redeems one code. */
final class LocalIssuer implements AutoCloseable {
    static final String CLIENT = "plainquery-console";

    private final RSAKey key = new RSAKeyGenerator(2048).keyID("first").generate();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    LocalIssuer() throws IOException, JOSEException {
        String redeemed = token(Map.of());
        serve(
                "/.well-known/openid-configuration",
                form -> Map.of(
                        "issuer",
                        url(),
                        "jwks_uri",
                        url() + "/keys",
                        "authorization_endpoint",
                        url() + "/authorize",
                        "token_endpoint",
                        url() + "/token"));
        serve("/keys", form -> new JWKSet(key.toPublicJWK()).toJSONObject());
        serve(
                "/token",
                form -> List.of(form.split("&"))
                                .containsAll(List.of("code=good", "code_verifier=proof", "client_id=" + CLIENT))
                        ? Map.of("id_token", redeemed)
                        : Map.of("error", "invalid_grant"));
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** A valid token of a new courier, but for the changes. */
    String token(Map<String, Object> changes) throws JOSEException {
        Map<String, Object> claims = new HashMap<>(Map.of(
                "iss",
                url(),
                "aud",
                CLIENT,
                "sub",
                UUID.randomUUID().toString(),
                "exp",
                Instant.now().plusSeconds(3600).getEpochSecond(),
                "groups",
                List.of("drivers"),
                "tenant_id",
                1));
        claims.putAll(changes);
        JWSObject token = new JWSObject(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(key.getKeyID()).build(), new Payload(claims));
        token.sign(new RSASSASigner(key));
        return token.serialize();
    }

    private void serve(String path, Function<String, Object> reply) {
        server.createContext(path, exchange -> {
            try (exchange) {
                byte[] body = Json.MAPPER.writeValueAsBytes(
                        reply.apply(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8)));
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
