package dev.plainquery.gateway.forwarding;

import static dev.plainquery.runtime.http.Service.EXECUTOR;
import static dev.plainquery.runtime.http.Service.SQLGEN;

import dev.plainquery.gateway.signin.Audience;
import dev.plainquery.gateway.signin.OpenTo;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;

/** Connections, their catalogs and their policies. The owner checks the caller's right again, and knows who curates. */
@Path("/connections")
@RunOnVirtualThread
public final class ConnectionsResource {
    private final Forwarder forward;

    ConnectionsResource(Forwarder forward) {
        this.forward = forward;
    }

    @GET
    @OpenTo(Audience.ROLES)
    public void list() {
        forward.to(EXECUTOR);
    }

    @GET
    @Path("{name}")
    @OpenTo(Audience.ROLES)
    public void get() {
        forward.to(EXECUTOR);
    }

    @DELETE
    @Path("{name}")
    public void delete() {
        forward.to(EXECUTOR);
    }

    @POST
    @Path("{name}/refresh")
    public void refresh() {
        forward.to(EXECUTOR);
    }

    @GET
    @Path("{name}/catalog")
    @OpenTo(Audience.ROLES)
    public void catalog() {
        forward.to(EXECUTOR);
    }

    @PUT
    @Path("{name}/catalog")
    @OpenTo(Audience.ROLES)
    public void uploadCatalog(byte[] body) {
        forward.to(EXECUTOR, body);
    }

    @PUT
    @Path("{name}/descriptions")
    @OpenTo(Audience.ROLES)
    public void editDescriptions(byte[] body) {
        forward.to(EXECUTOR, body);
    }

    @GET
    @Path("{name}/settings")
    public void settings() {
        forward.to(EXECUTOR);
    }

    @PUT
    @Path("{name}/settings")
    public void changeSettings(byte[] body) {
        forward.to(EXECUTOR, body);
    }

    @GET
    @Path("{name}/field-mappings")
    @OpenTo(Audience.ROLES)
    public void fieldMappings() {
        forward.to(EXECUTOR);
    }

    @PUT
    @Path("{name}/field-mappings")
    public void saveFieldMappings(byte[] body) {
        forward.to(EXECUTOR, body);
    }

    @GET
    @Path("{name}/policies")
    public void policies() {
        forward.to(EXECUTOR);
    }

    @GET
    @Path("{name}/policies/{role}")
    public void policy() {
        forward.to(EXECUTOR);
    }

    @PUT
    @Path("{name}/policies/{role}")
    public void savePolicy(byte[] body) {
        forward.to(EXECUTOR, body);
    }

    @DELETE
    @Path("{name}/policies/{role}")
    public void deletePolicy() {
        forward.to(EXECUTOR);
    }

    @POST
    @Path("{name}/policies/{role}/preview")
    public void previewPolicy(byte[] body) {
        forward.to(EXECUTOR, body);
    }

    @GET
    @Path("{name}/search")
    @OpenTo(Audience.ROLES)
    public void search() {
        forward.to(SQLGEN);
    }

    @GET
    @Path("{name}/suggestions")
    @OpenTo(Audience.ROLES)
    public void suggestions() {
        forward.to(SQLGEN);
    }

    @GET
    @Path("{name}/join-path")
    @OpenTo(Audience.ROLES)
    public void joinPath() {
        forward.to(SQLGEN);
    }
}
