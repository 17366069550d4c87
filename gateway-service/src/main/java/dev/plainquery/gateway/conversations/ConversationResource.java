package dev.plainquery.gateway.conversations;

import dev.plainquery.gateway.http.Fields;
import dev.plainquery.gateway.http.JsonReply;
import dev.plainquery.gateway.signin.Audience;
import dev.plainquery.gateway.signin.Identity;
import dev.plainquery.gateway.signin.OpenTo;
import dev.plainquery.gateway.signin.SignedIn;
import dev.plainquery.runtime.http.RequestBodies;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Path("/database/conversation")
@OpenTo(Audience.ASKERS)
@RunOnVirtualThread
public final class ConversationResource {
    private final Conversations conversations;
    private final SignedIn signedIn;

    ConversationResource(Conversations conversations, SignedIn signedIn) {
        this.conversations = conversations;
        this.signedIn = signedIn;
    }

    @GET
    @Path("history")
    public Response history(@QueryParam("session_id") @Nullable String id) {
        return JsonReply.ok(History.of(own(id)));
    }

    @GET
    @Path("stats")
    public Response statistics(@QueryParam("session_id") @Nullable String id) {
        return JsonReply.ok(Statistics.of(own(id), conversations.mostExchanges()));
    }

    @POST
    @Path("clear")
    public Response clear(@QueryParam("session_id") @Nullable String id) {
        Session previous = own(id);
        String next = Conversations.idFor(null);
        conversations.join(next, previous.owner(), previous.connection());
        conversations.forget(previous.id());
        return JsonReply.ok(Map.of("status", "success", "previous_session", previous.id(), "new_session", next));
    }

    @POST
    @Path("import")
    public Response bringIn(byte[] body) {
        History history = RequestBodies.read(body, History.class);
        Identity identity = signedIn.identity();
        String owner = history.user() != null && identity.actsForOthers()
                ? identity.ownerFor(Fields.name("user", history.user()))
                : identity.principal();
        String connection = history.connection() == null ? null : Fields.name("connection", history.connection());
        String id = Conversations.idFor(null);
        Conversations.Memory memory = conversations.join(id, owner, connection, history.turns());
        return JsonReply.ok(Map.of("status", "success", "session_id", id, "message_count", memory.currentMessages()));
    }

    private Session own(@Nullable String id) {
        if (id == null || id.isEmpty()) {
            throw Fields.invalid("The parameter \"session_id\" is missing.");
        }
        return conversations.find(id, signedIn.identity()::reaches).orElseThrow(Conversations::missing);
    }
}
