package dev.plainquery.gateway.signin;

import static dev.plainquery.gateway.TestGateway.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.json.Json;
import dev.plainquery.gateway.TestSettings;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TokenClaimsTest {
    private final TokenClaims claims = new TokenClaims(TestSettings.of(
                    SignInSettings.class,
                    Map.of(
                            "oidc.groups-claim", "realm_access.roles",
                            "oidc.group-roles", "owners=admin,sales=seller",
                            "oidc.attributes", "tenant=https://example.org/tenant,region"))
            .oidc());

    @Test
    void theFirstListedGroupGivesTheRoleUnlessAClaimDoes() {
        assertThat(identity("{'sub': 'a', 'realm_access': {'roles': ['sales', 'owners']}}")
                        .role())
                .isEqualTo("admin");
        assertThat(identity("{'sub': 'a', 'plainquery_role': 'buyer', 'realm_access': {'roles': ['owners']}}")
                        .role())
                .isEqualTo("buyer");
    }

    @Test
    void aGroupIsNoRoleUntilItIsMapped() {
        assertThat(refusalOf(() -> identity("{'sub': 'a', 'role': 'admin', 'realm_access': {'roles': ['admin']}}")))
                .isEqualTo(ErrorCode.FORBIDDEN);
    }

    @Test
    void onlyListedClaimsBecomeAttributes() {
        Identity identity =
                identity("{'sub': 'a', 'plainquery_role': 'seller', 'https://example.org/tenant': 7, 'salary': 1}");

        assertThat(Json.write(identity.attributes())).isEqualTo("{\"groups\":[],\"subject\":\"a\",\"tenant\":7}");
    }

    @Test
    void aSubjectCannotPassForAnothersUser() {
        assertThat(refusalOf(() -> identity("{'sub': 'a\\nb', 'plainquery_role': 'seller'}")))
                .isEqualTo(ErrorCode.UNAUTHENTICATED);
    }

    private Identity identity(String token) {
        return claims.identity(Json.read(token.replace('\'', '"'), JsonNode.class));
    }
}
