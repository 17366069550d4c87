package dev.plainquery.gateway.asking;

import dev.plainquery.gateway.answers.Answers;
import dev.plainquery.gateway.answers.EventStreams;
import dev.plainquery.gateway.http.JsonReply;
import dev.plainquery.gateway.ledger.Ledger;
import dev.plainquery.gateway.ledger.Outcomes;
import dev.plainquery.gateway.ledger.QueryState;
import dev.plainquery.gateway.signin.Audience;
import dev.plainquery.gateway.signin.OpenTo;
import dev.plainquery.gateway.signin.SignedIn;
import dev.plainquery.runtime.http.RequestBodies;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

@Path("/queries")
@OpenTo(Audience.ASKERS)
@RunOnVirtualThread
public final class QueriesResource {
    private final SignedIn signedIn;
    private final Intake intake;
    private final Ledger ledger;
    private final Answers answers;
    private final EventStreams streams;
    private final Outcomes outcomes;
    private final Decisions decisions;

    QueriesResource(
            SignedIn signedIn,
            Intake intake,
            Ledger ledger,
            Answers answers,
            EventStreams streams,
            Outcomes outcomes,
            Decisions decisions) {
        this.signedIn = signedIn;
        this.intake = intake;
        this.ledger = ledger;
        this.answers = answers;
        this.streams = streams;
        this.outcomes = outcomes;
        this.decisions = decisions;
    }

    @POST
    public Response ask(@HeaderParam("Idempotency-Key") @Nullable String key, byte[] body) {
        QueryState state = intake.accept(
                signedIn.identity(), RequestBodies.read(body, QueryRequest.class), QueryRequest.Mode.ANY, key);
        return JsonReply.of(202, answers.of(state))
                .header("Location", "/queries/" + state.query().id())
                .build();
    }

    @GET
    @Path("{id}")
    public Response get(@PathParam("id") String id) {
        return JsonReply.ok(answers.of(own(id)));
    }

    @GET
    @Path("{id}/events")
    @Blocking
    @RunOnVirtualThread
    public void events(
            @PathParam("id") String id,
            @HeaderParam("Last-Event-ID") @Nullable String lastEventId,
            RoutingContext request,
            @Suspended AsyncResponse reply) {
        // Not as a returned stage: Quarkus would then begin to watch the connection, and fail if the stream was over.
        streams.open(
                own(id).query().id(),
                lastEventId,
                request,
                () -> reply.resume(Response.ok().build()));
    }

    @DELETE
    @Path("{id}")
    public Response cancel(@PathParam("id") String id) {
        outcomes.cancel(own(id));
        return get(id);
    }

    @POST
    @Path("{id}/decision")
    public Response decide(@PathParam("id") String id, byte[] body) {
        return JsonReply.ok(
                answers.of(decisions.decide(signedIn.identity(), own(id), RequestBodies.read(body, Decision.class))));
    }

    private QueryState own(String id) {
        return ledger.own(id, signedIn.identity());
    }
}
