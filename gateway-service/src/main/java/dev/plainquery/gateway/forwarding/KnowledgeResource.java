package dev.plainquery.gateway.forwarding;

import static dev.plainquery.runtime.http.Service.LEARNING;

import dev.plainquery.gateway.signin.Audience;
import dev.plainquery.gateway.signin.OpenTo;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;

/** A connection's lessons. The learning service decides what a role may read and edit. */
@Path("/connections")
@OpenTo(Audience.ROLES)
@RunOnVirtualThread
public final class KnowledgeResource {
    private final Forwarder forward;

    KnowledgeResource(Forwarder forward) {
        this.forward = forward;
    }

    @GET
    @Path("{name}/knowledge")
    public void export() {
        forward.to(LEARNING);
    }

    @PUT
    @Path("{name}/knowledge")
    public void restore(byte[] body) {
        forward.to(LEARNING, body);
    }

    @POST
    @Path("{name}/knowledge/{list}")
    public void add(byte[] body) {
        forward.to(LEARNING, body);
    }

    @DELETE
    @Path("{name}/knowledge/{list}/{id}")
    public void remove() {
        forward.to(LEARNING);
    }

    @POST
    @Path("{name}/knowledge/{list}/{id}/accept")
    public void accept() {
        forward.to(LEARNING);
    }

    @GET
    @Path("{name}/review")
    public void review() {
        forward.to(LEARNING);
    }
}
