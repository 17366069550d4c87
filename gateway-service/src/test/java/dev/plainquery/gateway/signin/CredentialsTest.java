package dev.plainquery.gateway.signin;

import static dev.plainquery.gateway.TestGateway.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.json.Json;
import dev.plainquery.gateway.TestGateway;
import dev.plainquery.gateway.TestSettings;
import dev.plainquery.testing.Api;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CredentialsTest {
    private final ApiKeys keys = new ApiKeys(TestGateway.STORE);

    @Test
    void aSeparateGatewayRefusesToStartWithNoSignInOrAWeakOne() {
        assertThatThrownBy(() -> credentials(Map.of())).hasMessageContaining("PLAINQUERY_ADMIN_KEY");
        assertThatThrownBy(() -> credentials(Map.of("admin.key", "short"))).hasMessageContaining("16 characters");
        assertThatThrownBy(() -> credentials(Map.of("oidc.issuer", "http://127.0.0.1")))
                .hasMessageContaining("PLAINQUERY_OIDC_AUDIENCE");
    }

    @Test
    void withNoSignInAWrongKeyIsStillWrong() {
        Credentials open = credentials(Map.of("standalone", "true"));

        assertThat(open.verify(null).isAdministrator()).isTrue();
        assertThat(refusalOf(() -> open.verify("Bearer pq_unknown"))).isEqualTo(ErrorCode.UNAUTHENTICATED);
    }

    @Test
    void aKeyIsStoredAsAHashAndWorksUntilItIsRevoked() {
        Credentials credentials = credentials(Map.of("admin.key", Api.ADMINISTRATOR_KEY));
        ApiKeys.Issued issued = keys.issue(new ApiKeys.NewKey(
                "till", "seller", null, Json.MAPPER.createObjectNode().put("tenant", 7)));

        Identity holder = credentials.verify("bearer " + issued.secret());
        List<String> stored = TestGateway.STORE
                .jdbi()
                .withHandle(handle -> handle.select("SELECT k::text FROM api_keys k")
                        .mapTo(String.class)
                        .list());
        keys.revoke(issued.key().id());

        assertThat(holder.role()).isEqualTo("seller");
        assertThat(holder.attributes().get("tenant").asInt()).isEqualTo(7);
        assertThat(stored)
                .isNotEmpty()
                .noneMatch(row -> row.contains(issued.secret().substring(3)));
        assertThat(refusalOf(() -> credentials.verify("Bearer " + issued.secret())))
                .isEqualTo(ErrorCode.UNAUTHENTICATED);
    }

    @Test
    void aKeyIsEitherARoleOrADelegateAndNoDelegateIsAnAdministrator() {
        for (ApiKeys.NewKey wrong : List.of(
                new ApiKeys.NewKey("none", null, null, null),
                new ApiKeys.NewKey("both", "seller", List.of("buyer"), null),
                new ApiKeys.NewKey("mighty", null, List.of("seller", "admin"), null),
                new ApiKeys.NewKey("nested", "seller", null, Json.read("{\"tenant\": {\"id\": 1}}", ObjectNode.class)),
                new ApiKeys.NewKey("vast", "seller", null, Json.read("{\"tenant\": 1e999999999}", ObjectNode.class)))) {
            assertThat(refusalOf(() -> keys.issue(wrong))).as(wrong.name()).isEqualTo(ErrorCode.INVALID_REQUEST);
        }
    }

    private Credentials credentials(Map<String, String> values) {
        SignInSettings settings = TestSettings.of(SignInSettings.class, values);
        return new Credentials(settings, keys, new OidcTokens(settings, new OidcIssuer(settings)));
    }
}
