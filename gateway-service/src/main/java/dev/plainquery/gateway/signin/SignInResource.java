package dev.plainquery.gateway.signin;

import dev.plainquery.gateway.http.JsonReply;
import dev.plainquery.runtime.http.RequestBodies;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Path("/")
@RunOnVirtualThread
public final class SignInResource {
    private static final int MOST_CODE_BYTES = 16 * 1024;

    private final SignInSettings settings;
    private final OidcIssuer issuer;
    private final SignedIn signedIn;

    record Ways(boolean required, @Nullable BrowserFlow oidc) {}

    record BrowserFlow(String issuer, String clientId, String scopes) {}

    record Me(String principal, String name, @Nullable String role, boolean administrator, List<String> actsAs) {}

    SignInResource(SignInSettings settings, OidcIssuer issuer, SignedIn signedIn) {
        this.settings = settings;
        this.issuer = issuer;
        this.signedIn = signedIn;
    }

    @GET
    @Path("sign-in")
    @OpenTo(Audience.ANYONE)
    public Response ways() {
        SignInSettings.Oidc oidc = settings.oidc();
        Optional<BrowserFlow> flow = oidc.issuer()
                .flatMap(name -> oidc.clientId().map(client -> new BrowserFlow(name, client, oidc.scopes())));
        return JsonReply.ok(new Ways(settings.isRequired(), flow.orElse(null)));
    }

    /** Apart from the ways, so that keys still sign in while the issuer is down. */
    @GET
    @Path("sign-in/endpoint")
    @OpenTo(Audience.ANYONE)
    public Response endpoint() {
        return JsonReply.ok(Map.of("authorization_endpoint", issuer.authorizationEndpoint()));
    }

    @POST
    @Path("sign-in/token")
    @OpenTo(Audience.ANYONE)
    public Response token(InputStream body) throws IOException {
        return JsonReply.ok(Map.of(
                "token", issuer.redeem(RequestBodies.read(body.readNBytes(MOST_CODE_BYTES), OidcIssuer.Code.class))));
    }

    @GET
    @Path("me")
    @OpenTo(Audience.ASKERS)
    public Response me() {
        Identity identity = signedIn.identity();
        return JsonReply.ok(new Me(
                identity.principal(), identity.name(), identity.role(), identity.isAdministrator(), identity.actsAs()));
    }
}
