package dev.plainquery.gateway.forwarding;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.FinalEvent;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Status;
import dev.plainquery.events.requests.Export;
import dev.plainquery.events.requests.ExportNote;
import dev.plainquery.events.requests.Feedback;
import dev.plainquery.gateway.asking.ConnectionChoice;
import dev.plainquery.gateway.asking.RateLimit;
import dev.plainquery.gateway.http.Fields;
import dev.plainquery.gateway.ledger.Ledger;
import dev.plainquery.gateway.ledger.QueryState;
import dev.plainquery.gateway.signin.Audience;
import dev.plainquery.gateway.signin.Callers;
import dev.plainquery.gateway.signin.OpenTo;
import dev.plainquery.gateway.signin.SignedIn;
import dev.plainquery.runtime.http.RequestBodies;
import dev.plainquery.runtime.http.Service;
import dev.plainquery.runtime.http.ServiceClient;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What other services do with queries that have ended: list them, learn from feedback, export their rows. */
@Path("/queries")
@OpenTo(Audience.ASKERS)
@RunOnVirtualThread
public final class EndedQueriesResource {
    private final Forwarder forward;
    private final SignedIn signedIn;
    private final Callers callers;
    private final Ledger ledger;
    private final ConnectionChoice connections;
    private final RateLimit rateLimit;
    private final ServiceClient services;

    record Verdict(
            @Nullable Boolean correct,
            @Nullable String sqlQuery,
            @Nullable String comment) {}

    EndedQueriesResource(
            Forwarder forward,
            SignedIn signedIn,
            Callers callers,
            Ledger ledger,
            ConnectionChoice connections,
            RateLimit rateLimit,
            ServiceClient services) {
        this.services = services;
        this.forward = forward;
        this.signedIn = signedIn;
        this.callers = callers;
        this.ledger = ledger;
        this.connections = connections;
        this.rateLimit = rateLimit;
    }

    @GET
    @OpenTo(Audience.ROLES)
    public void history() {
        forward.to(Service.LEARNING);
    }

    @POST
    @Path("{id}/feedback")
    public void feedback(@PathParam("id") String id, byte[] body) {
        FinalEvent ending = ending(id);
        Verdict verdict = RequestBodies.read(body, Verdict.class);
        if (verdict.correct() == null) {
            throw Fields.invalid("The field \"correct\" must be true or false.");
        }
        Feedback feedback = new Feedback(
                ending, verdict.correct(), Fields.sql(verdict.sqlQuery()), Fields.prose("comment", verdict.comment()));
        forward.post(Service.LEARNING, "/feedback", callerOf(ending), feedback);
    }

    /** Only a query that ran is exported: one that was only written has not passed its checkpoints. */
    @GET
    @Path("{id}/export")
    public void export(@PathParam("id") String id, @QueryParam("format") @DefaultValue("csv") String format) {
        if (!(ending(id) instanceof ExecutionSucceeded success) || success.resultId() == null) {
            throw new FailureException(ErrorCode.CONFLICT, "This query gave no rows to export.");
        }
        Export.Format chosen = Arrays.stream(Export.Format.values())
                .filter(known -> known.name().equalsIgnoreCase(format))
                .findFirst()
                .orElseThrow(() -> Fields.invalid("The parameter \"format\" must be csv or xlsx."));
        Caller caller = callerOf(success);
        rateLimit.count(caller);
        String path = "/connections/"
                + ServiceClient.segment(success.query().connection().name()) + "/export";
        // No row leaves unless the audit trail has it.
        ExportNote begun = new ExportNote(UUID.randomUUID().toString(), Instant.now(), success, Status.RUNNING);
        audit(caller, begun);
        boolean whole = false;
        try {
            whole = forward.post(Service.EXECUTOR, path, caller, new Export(success.sql(), chosen, success.warnings()));
        } finally {
            audit(caller, begun.ended(whole));
        }
    }

    private void audit(Caller caller, ExportNote note) {
        services.post(Service.LEARNING, "/exports", caller, note, JsonNode.class);
    }

    private FinalEvent ending(String id) {
        if (ledger.own(id, signedIn.identity()) instanceof QueryState.Ended ended) {
            return ended.event();
        }
        throw new FailureException(ErrorCode.CONFLICT, "The query has not ended yet.");
    }

    private Caller callerOf(FinalEvent ending) {
        Caller caller = callers.renewed(signedIn.identity(), ending.query().caller());
        connections.stillOf(ending.query(), caller);
        return caller;
    }
}
