package dev.plainquery.gateway.signin;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;
import java.util.List;
import java.util.Optional;

/** Who may come in. */
@ConfigMapping(prefix = "plainquery")
public interface SignInSettings {
    /** The first administrator's key. */
    @WithName("admin.key")
    Optional<String> adminKey();

    /** Whether the five services share this process. Only then may a gateway run with no sign-in. */
    @WithDefault("false")
    boolean standalone();

    /** 32 bytes in Base64, the same on every gateway. */
    @WithName("sealing.key")
    String sealingKey();

    Oidc oidc();

    interface Oidc {
        /** The issuer's URL, as its tokens spell it. Setting it turns OIDC on. */
        Optional<String> issuer();

        /** What a token's {@code aud} must hold; by default the client id. */
        Optional<String> audience();

        /** The client that the console signs in with. */
        Optional<String> clientId();

        /** For issuers that want a secret beside PKCE. It stays in the gateway. */
        Optional<String> clientSecret();

        /** The scopes that the console asks for. */
        @WithDefault("openid profile email")
        String scopes();

        /** The claim that holds the role; dots lead into nested claims. */
        @WithDefault("plainquery_role")
        String roleClaim();

        /** The claim that lists the groups. */
        @WithDefault("groups")
        String groupsClaim();

        /** Pairs of {@code group=role} for tokens with no role claim; the first that matches counts. */
        Optional<List<String>> groupRoles();

        /** The role of a token that gets none otherwise; unset, such a token is refused. */
        Optional<String> defaultRole();

        /** The claims that become attributes, each as {@code claim} or {@code attribute=claim}. */
        Optional<List<String>> attributes();
    }

    default boolean isRequired() {
        return adminKey().isPresent() || oidc().issuer().isPresent();
    }
}
