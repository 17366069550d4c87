package dev.plainquery.learning.knowledge;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.runtime.http.CallerHeader;
import dev.plainquery.runtime.http.Internal;
import dev.plainquery.runtime.http.RequestBodies;
import dev.plainquery.store.connections.Snapshots;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import org.jboss.resteasy.reactive.ResponseStatus;

@Internal
@Singleton
@RunOnVirtualThread
@Path("/internal/learning/connections/{name}")
public final class KnowledgeResource {
    private final Snapshots snapshots;
    private final Knowledge knowledge;

    KnowledgeResource(Snapshots snapshots, Knowledge knowledge) {
        this.snapshots = snapshots;
        this.knowledge = knowledge;
    }

    @GET
    @Path("knowledge")
    public JsonNode export(@HeaderParam(CallerHeader.NAME) CallerHeader from, @PathParam("name") String name) {
        return knowledge.export(curator(from, name));
    }

    @PUT
    @Path("knowledge")
    public JsonNode restore(
            @HeaderParam(CallerHeader.NAME) CallerHeader from, @PathParam("name") String name, byte[] body) {
        knowledge.restore(curator(from, name), RequestBodies.read(body, JsonNode.class));
        return export(from, name);
    }

    @POST
    @Path("knowledge/{list}")
    @ResponseStatus(201)
    public JsonNode add(
            @HeaderParam(CallerHeader.NAME) CallerHeader from,
            @PathParam("name") String name,
            @PathParam("list") String list,
            byte[] body) {
        return knowledge.add(curator(from, name), list, RequestBodies.read(body, JsonNode.class));
    }

    @DELETE
    @Path("knowledge/{list}/{id}")
    public void remove(
            @HeaderParam(CallerHeader.NAME) CallerHeader from,
            @PathParam("name") String name,
            @PathParam("list") String list,
            @PathParam("id") String id) {
        knowledge.remove(curator(from, name), list, id);
    }

    @POST
    @Path("knowledge/{list}/{id}/accept")
    public JsonNode accept(
            @HeaderParam(CallerHeader.NAME) CallerHeader from,
            @PathParam("name") String name,
            @PathParam("list") String list,
            @PathParam("id") String id) {
        return knowledge.accept(curator(from, name), list, id);
    }

    @GET
    @Path("review")
    public Knowledge.Review review(@HeaderParam(CallerHeader.NAME) CallerHeader from, @PathParam("name") String name) {
        return knowledge.review(curator(from, name));
    }

    private Curator curator(CallerHeader from, String name) {
        return Curator.of(snapshots, name, from.caller());
    }
}
