package dev.plainquery.executor.policies;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.executor.Rights;
import dev.plainquery.runtime.http.CallerHeader;
import dev.plainquery.runtime.http.Internal;
import dev.plainquery.runtime.http.RequestBodies;
import dev.plainquery.store.connections.Snapshots;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.*;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

@Internal
@RunOnVirtualThread
@Path("/internal/executor/connections/{name}")
@Produces(MediaType.APPLICATION_JSON)
public final class PoliciesResource {
    private final Snapshots snapshots;
    private final Policies policies;
    private final Previews previews;

    public record PolicyReply(String role, Map<String, TableRule> tables, boolean curates) {
        static PolicyReply of(String role, Policy policy) {
            return new PolicyReply(role, policy.tables(), policy.curates());
        }
    }

    public record Listing(List<PolicyReply> policies) {}

    PoliciesResource(Snapshots snapshots, Policies policies, Previews previews) {
        this.snapshots = snapshots;
        this.policies = policies;
        this.previews = previews;
    }

    @GET
    @Path("policies")
    public Listing list(@PathParam("name") String name, @HeaderParam(CallerHeader.NAME) CallerHeader header) {
        return new Listing(new TreeMap<>(open(name, header).policies())
                .entrySet().stream()
                        .map(entry -> PolicyReply.of(entry.getKey(), entry.getValue()))
                        .toList());
    }

    @GET
    @Path("policies/{role}")
    public PolicyReply get(
            @PathParam("name") String name,
            @PathParam("role") String role,
            @HeaderParam(CallerHeader.NAME) CallerHeader header) {
        return PolicyReply.of(role, Policies.of(open(name, header), role));
    }

    @PUT
    @Path("policies/{role}")
    public PolicyReply put(
            @PathParam("name") String name,
            @PathParam("role") String role,
            @HeaderParam(CallerHeader.NAME) CallerHeader header,
            byte[] body) {
        return PolicyReply.of(
                role, policies.save(open(name, header), role, RequestBodies.read(body, PolicyRequest.class)));
    }

    @DELETE
    @Path("policies/{role}")
    public void delete(
            @PathParam("name") String name,
            @PathParam("role") String role,
            @HeaderParam(CallerHeader.NAME) CallerHeader header) {
        policies.delete(open(name, header), role);
    }

    @POST
    @Path("policies/{role}/preview")
    public Previews.Preview preview(
            @PathParam("name") String name,
            @PathParam("role") String role,
            @HeaderParam(CallerHeader.NAME) CallerHeader header,
            byte[] body) {
        Snapshot snapshot = open(name, header);
        return previews.of(
                snapshot,
                header.caller(),
                role,
                body.length == 0 ? new Previews.Request(null, null) : RequestBodies.read(body, Previews.Request.class));
    }

    private Snapshot open(String name, CallerHeader header) {
        return Rights.administered(snapshots, name, header.caller());
    }
}
