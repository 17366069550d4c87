package dev.plainquery.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.RunningProduct;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class OidcTest {
    private static final String WEIGHT = "SELECT sum(kg) AS kg FROM parcel";

    private static LocalIssuer issuer;
    private static RunningProduct product;
    private static Parcels parcels;

    @BeforeAll
    static void start() throws IOException, JOSEException {
        issuer = new LocalIssuer();
        product = RunningProduct.standalone(Map.of(
                "PLAINQUERY_ADMIN_KEY", "",
                "PLAINQUERY_RATE_LIMIT", "3",
                "PLAINQUERY_OIDC_ISSUER", issuer.url(),
                "PLAINQUERY_OIDC_CLIENT_ID", LocalIssuer.CLIENT,
                "PLAINQUERY_OIDC_GROUP_ROLES", "owners=admin,drivers=courier",
                "PLAINQUERY_OIDC_ATTRIBUTES", "tenant=tenant_id"));
        parcels = Parcels.connectedTo(holderOf(Map.of("groups", List.of("owners"))));
    }

    @AfterAll
    static void stop() {
        product.close();
        issuer.close();
    }

    @Test
    void groupsGiveTheRoleAndClaimsTheRows() throws JOSEException {
        assertThat(holderOf(Map.of()).execute(parcels.connection(), WEIGHT).text("/data/0/kg"))
                .isEqualTo("7");
        assertThat(holderOf(Map.of("tenant_id", 2))
                        .execute(parcels.connection(), WEIGHT)
                        .text("/data/0/kg"))
                .isEqualTo("9");
        assertThat(holderOf(Map.of("groups", List.of("visitors"))).get("/me").status())
                .isEqualTo(403);
    }

    @Test
    void onlyAFreshTokenThatTheIssuerSignedForPlainqueryPasses() throws IOException, JOSEException {
        String[] valid = issuer.token(Map.of()).split("\\.", -1);
        String[] mightier = issuer.token(Map.of("groups", List.of("owners"))).split("\\.", -1);
        String unsigned = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString("{\"alg\":\"none\"}".getBytes(StandardCharsets.UTF_8));
        try (LocalIssuer another = new LocalIssuer()) {
            assertThat(List.of(
                            issuer.token(Map.of(
                                    "exp", Instant.now().minusSeconds(600).getEpochSecond())),
                            issuer.token(Map.of("aud", "another-application")),
                            issuer.token(Map.of("iss", another.url())),
                            another.token(Map.of("iss", issuer.url())),
                            valid[0] + "." + mightier[1] + "." + valid[2],
                            unsigned + "." + valid[1] + ".",
                            "rubbish"))
                    .allSatisfy(token -> assertThat(
                                    product.api().withKey(token).get("/me").status())
                            .isEqualTo(401));
        }
        assertThat(product.api().withKey(null).get("/me").status()).isEqualTo(401);
    }

    @Test
    void aBrowserLearnsTheWayInAndRedeemsItsCode() {
        Api browser = product.api().withKey(null);

        assertThat(browser.get("/sign-in").text("/oidc/client_id")).isEqualTo(LocalIssuer.CLIENT);
        assertThat(browser.get("/sign-in/endpoint").text("/authorization_endpoint"))
                .isEqualTo(issuer.url() + "/authorize");
        assertThat(browser.withKey(redeem(browser, "good").text("/token"))
                        .get("/me")
                        .text("/role"))
                .isEqualTo("courier");
        assertThat(redeem(browser, "stale").status()).isEqualTo(401);
    }

    @Test
    void aCallerPastTheRateLimitIsToldWhenToComeBack() throws JOSEException {
        Api busy = holderOf(Map.of());
        IntStream.range(0, 3)
                .forEach(n -> busy.post("/queries", parcels.request("sql_query", WEIGHT))
                        .requireSuccess());

        Api.Response refused = busy.execute(parcels.connection(), WEIGHT);

        assertThat(refused.status()).isEqualTo(429);
        assertThat(refused.headers().firstValueAsLong("Retry-After").orElseThrow())
                .isBetween(1L, 60L);
        assertThat(holderOf(Map.of()).execute(parcels.connection(), WEIGHT).status())
                .isEqualTo(200);
    }

    private static Api holderOf(Map<String, Object> claims) throws JOSEException {
        return product.api().withKey(issuer.token(claims));
    }

    private static Api.Response redeem(Api browser, String code) {
        return browser.post(
                "/sign-in/token", Map.of("code", code, "code_verifier", "proof", "redirect_uri", browser.url() + "/"));
    }
}
