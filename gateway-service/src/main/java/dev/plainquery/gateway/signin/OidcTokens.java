package dev.plainquery.gateway.signin;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.jwt.proc.ExpiredJWTException;
import dev.plainquery.events.json.Json;
import dev.plainquery.gateway.http.Refusal;
import jakarta.inject.Singleton;
import java.text.ParseException;
import java.util.Optional;
import java.util.Set;

/** Checks a bearer token's signature, issuer, audience and age. */
@Singleton
final class OidcTokens {
    private final SignInSettings.Oidc settings;
    private final OidcIssuer issuer;
    private final Optional<String> audience;
    private final TokenClaims claims;

    OidcTokens(SignInSettings signIn, OidcIssuer issuer) {
        this.settings = signIn.oidc();
        this.issuer = issuer;
        this.audience = settings.audience().or(settings::clientId);
        this.claims = new TokenClaims(settings);
        if (settings.issuer().isPresent() && audience.isEmpty()) {
            throw new IllegalStateException(
                    "Set PLAINQUERY_OIDC_AUDIENCE or PLAINQUERY_OIDC_CLIENT_ID, or tokens meant for other applications would pass.");
        }
    }

    Identity verify(String token) {
        try {
            SignedJWT signed = SignedJWT.parse(token);
            processor().process(signed, null);
            return claims.identity(Json.read(signed.getPayload().toString(), JsonNode.class));
        } catch (ExpiredJWTException expired) {
            throw Refusal.unauthenticated("The token has expired.");
        } catch (RateLimitReachedException unknownKey) {
            throw Refusal.unauthenticated("The token is signed with a key that the issuer has not published.");
        } catch (KeySourceException unreachable) {
            throw OidcIssuer.unreachable(unreachable);
        } catch (ParseException | BadJOSEException | JOSEException invalid) {
            throw Refusal.unauthenticated("The token is not one that the issuer signed for Plainquery.");
        }
    }

    private DefaultJWTProcessor<SecurityContext> processor() {
        DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
        processor.setJWSTypeVerifier(
                new DefaultJOSEObjectTypeVerifier<>(JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), null));
        processor.setJWSKeySelector(new JWSVerificationKeySelector<>(
                JWSAlgorithm.Family.SIGNATURE, issuer.discovered().keys()));
        processor.setJWTClaimsSetVerifier(new DefaultJWTClaimsVerifier<>(
                audience.orElseThrow(),
                new JWTClaimsSet.Builder()
                        .issuer(settings.issuer().orElseThrow())
                        .build(),
                Set.of("sub", "exp")));
        return processor;
    }
}
