package dev.plainquery.gateway.forwarding;

import static dev.plainquery.runtime.http.Service.LEARNING;
import static dev.plainquery.runtime.http.Service.SQLGEN;

import dev.plainquery.gateway.signin.Audience;
import dev.plainquery.gateway.signin.OpenTo;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** What belongs to no one connection: the audit trail, saved questions and the model's state. */
@Path("/")
@RunOnVirtualThread
public final class RecordsResource {
    private final Forwarder forward;

    RecordsResource(Forwarder forward) {
        this.forward = forward;
    }

    @GET
    @Path("audit")
    public void audit() {
        forward.to(LEARNING);
    }

    @GET
    @Path("model")
    public void model() {
        forward.to(SQLGEN);
    }

    @GET
    @Path("saved-questions")
    @OpenTo(Audience.ROLES)
    public void savedQuestions() {
        forward.to(LEARNING);
    }

    @POST
    @Path("saved-questions")
    @OpenTo(Audience.ROLES)
    public void saveQuestion(byte[] body) {
        forward.to(LEARNING, body);
    }

    @GET
    @Path("saved-questions/{id}")
    @OpenTo(Audience.ROLES)
    public void savedQuestion() {
        forward.to(LEARNING);
    }

    @DELETE
    @Path("saved-questions/{id}")
    @OpenTo(Audience.ROLES)
    public void deleteSavedQuestion() {
        forward.to(LEARNING);
    }
}
