package dev.plainquery.gateway.signin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.gateway.http.Fields;
import dev.plainquery.gateway.http.Refusal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the role and the attributes from a token that has been verified. */
final class TokenClaims {
    private static final List<String> NAME_CLAIMS = List.of("preferred_username", "email", "name", "sub");

    private final SignInSettings.Oidc settings;
    private final List<Map.Entry<String, String>> groupRoles;
    private final List<Map.Entry<String, String>> attributeClaims;

    TokenClaims(SignInSettings.Oidc settings) {
        this.settings = settings;
        List<String> pairs = settings.groupRoles().orElse(List.of());
        if (!pairs.stream().allMatch(pair -> pair.contains("="))) {
            throw new IllegalStateException("PLAINQUERY_OIDC_GROUP_ROLES must list pairs of group=role.");
        }
        groupRoles = pairs.stream().map(TokenClaims::pair).toList();
        attributeClaims = settings.attributes().orElse(List.of()).stream()
                .map(TokenClaims::pair)
                .toList();
    }

    Identity identity(JsonNode token) {
        String subject = token.path("sub").asText();
        if (!Fields.isName(subject)) {
            throw Refusal.unauthenticated("The token has no usable subject.");
        }
        List<String> groups =
                texts(claim(token, settings.groupsClaim())).sorted().toList();
        ObjectNode attributes = Json.MAPPER.createObjectNode().put("subject", subject);
        attributes.set("groups", Json.MAPPER.valueToTree(groups));
        attributeClaims.forEach(wanted -> {
            JsonNode value = claim(token, wanted.getValue());
            if (AttributeValues.isAllowed(value)) {
                attributes.set(wanted.getKey(), value);
            }
        });
        String name = NAME_CLAIMS.stream()
                .flatMap(claim -> texts(token.path(claim)))
                .findFirst()
                .orElse(subject);
        return new Identity(
                "oidc:" + subject, name, role(token, groups), AttributeValues.checked(attributes), List.of());
    }

    private String role(JsonNode token, List<String> groups) {
        List<String> claimed = texts(claim(token, settings.roleClaim())).toList();
        if (claimed.size() > 1) {
            throw new FailureException(
                    ErrorCode.FORBIDDEN,
                    "The token names several roles.",
                    "To choose among them, set that claim as PLAINQUERY_OIDC_GROUPS_CLAIM and rank them in PLAINQUERY_OIDC_GROUP_ROLES.");
        }
        return Stream.concat(
                        claimed.stream(),
                        groupRoles.stream()
                                .filter(pair -> groups.contains(pair.getKey()))
                                .map(Map.Entry::getValue))
                .findFirst()
                .or(settings::defaultRole)
                .orElseThrow(() -> new FailureException(
                        ErrorCode.FORBIDDEN,
                        "You are signed in, but have no role in Plainquery.",
                        "Ask an administrator for one."));
    }

    /** A claim's own name may hold dots, as a URL does. */
    private static JsonNode claim(JsonNode token, String name) {
        return token.has(name) ? token.get(name) : token.at("/" + name.replace('.', '/'));
    }

    private static Stream<String> texts(JsonNode claim) {
        return (claim.isArray() ? claim.valueStream() : Stream.of(claim))
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .filter(Fields::isName);
    }

    private static Map.Entry<String, String> pair(String setting) {
        int parting = setting.lastIndexOf('=');
        return Map.entry(
                (parting < 0 ? setting : setting.substring(0, parting)).strip(),
                setting.substring(parting + 1).strip());
    }
}
