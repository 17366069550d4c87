package dev.plainquery.gateway.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.gateway.signin.Audience;
import dev.plainquery.gateway.signin.OpenTo;
import dev.plainquery.gateway.signin.SignedIn;
import dev.plainquery.runtime.http.RequestBodies;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;

/** MCP's streamable HTTP transport, without sessions, so that any gateway can take any message. */
@Path("/mcp")
@OpenTo(Audience.ROLES)
@RunOnVirtualThread
public final class McpResource {
    private final ToolServer server;
    private final SignedIn signedIn;

    McpResource(ToolServer server, SignedIn signedIn) {
        this.server = server;
        this.signedIn = signedIn;
    }

    @POST
    public Response message(byte[] body) {
        return server.handle(signedIn.identity(), RequestBodies.read(body, ObjectNode.class))
                .map(reply -> Response.ok(reply, MediaType.APPLICATION_JSON_TYPE))
                .orElseGet(Response::accepted)
                .build();
    }
}
