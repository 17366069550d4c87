package dev.plainquery.gateway.signin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.gateway.http.JsonReply;
import dev.plainquery.runtime.http.RequestBodies;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import java.util.UUID;

@Path("/keys")
@RunOnVirtualThread
public final class KeysResource {
    private final ApiKeys keys;

    KeysResource(ApiKeys keys) {
        this.keys = keys;
    }

    @POST
    public Response create(byte[] body) {
        ApiKeys.Issued issued = keys.issue(RequestBodies.read(body, ApiKeys.NewKey.class));
        ObjectNode reply = Json.MAPPER.valueToTree(issued.key());
        return JsonReply.of(201, reply.put("key", issued.secret())).build();
    }

    @GET
    public Response list() {
        return JsonReply.ok(Map.of("keys", keys.all()));
    }

    @DELETE
    @Path("{id}")
    public Response revoke(@PathParam("id") UUID id) {
        if (!keys.revoke(id)) {
            throw new FailureException(ErrorCode.NOT_FOUND, "There is no such key.", "GET /keys lists them.");
        }
        return Response.noContent().build();
    }
}
