package dev.plainquery.gateway.forwarding;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.events.query.Caller;
import dev.plainquery.gateway.asking.ConnectionChoice;
import dev.plainquery.gateway.conversations.Conversations;
import dev.plainquery.gateway.http.JsonReply;
import dev.plainquery.gateway.signin.Callers;
import dev.plainquery.gateway.signin.SignedIn;
import dev.plainquery.runtime.http.Service;
import dev.plainquery.runtime.http.ServiceClient;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import org.jboss.resteasy.reactive.server.multipart.MultipartFormDataInput;
import org.jspecify.annotations.Nullable;

@Path("/database")
@RunOnVirtualThread
public final class ConnectResource {
    private final SignedIn signedIn;
    private final Callers callers;
    private final ServiceClient services;
    private final Conversations conversations;
    private final ConnectionChoice connections;

    ConnectResource(
            SignedIn signedIn,
            Callers callers,
            ServiceClient services,
            Conversations conversations,
            ConnectionChoice connections) {
        this.signedIn = signedIn;
        this.callers = callers;
        this.services = services;
        this.conversations = conversations;
        this.connections = connections;
    }

    @POST
    @Path("connect")
    public Response connect(@HeaderParam("Content-Type") @Nullable String contentType, byte[] body) {
        return connect(ConnectFields.ofBody(body, contentType));
    }

    @POST
    @Path("connect")
    @Consumes(MediaType.MULTIPART_FORM_DATA)
    public Response connectWithFile(MultipartFormDataInput form) throws IOException {
        return connect(ConnectFields.ofParts(form.getValues()));
    }

    private Response connect(ObjectNode fields) {
        Caller caller = callers.of(signedIn.identity());
        String sessionId = Conversations.idFor(fields.path("session_id").asText(""));
        fields.remove("session_id");
        // Another caller's conversation is refused before anything is connected.
        conversations.find(sessionId, caller.owner()::equals);
        ObjectNode reply = services.post(Service.EXECUTOR, "/database/connect", caller, fields, ObjectNode.class);
        String connection = reply.path("connection").asText();
        connections.remember(caller, connection);
        reply.put("session_id", sessionId)
                .putPOJO("memory_config", conversations.join(sessionId, caller.owner(), connection));
        return JsonReply.ok(reply);
    }
}
