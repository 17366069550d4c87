package dev.plainquery.executor.connections;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.executor.Rights;
import dev.plainquery.executor.connections.ConnectionSummaries.Summary;
import dev.plainquery.executor.refresh.Refresher;
import dev.plainquery.runtime.http.CallerHeader;
import dev.plainquery.runtime.http.Internal;
import dev.plainquery.runtime.http.RequestBodies;
import dev.plainquery.store.connections.Snapshots;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.*;
import jakarta.ws.rs.core.MediaType;

@Internal
@RunOnVirtualThread
@Path("/internal/executor/connections/{name}")
@Produces(MediaType.APPLICATION_JSON)
public final class ConnectionResource {
    private final Snapshots snapshots;
    private final Connector connector;
    private final ConnectionSummaries summaries;
    private final Refresher refresher;
    private final SettingsKeeper settings;

    ConnectionResource(
            Snapshots snapshots,
            Connector connector,
            ConnectionSummaries summaries,
            Refresher refresher,
            SettingsKeeper settings) {
        this.snapshots = snapshots;
        this.connector = connector;
        this.summaries = summaries;
        this.refresher = refresher;
        this.settings = settings;
    }

    @GET
    public Summary get(@PathParam("name") String name, @HeaderParam(CallerHeader.NAME) CallerHeader header) {
        return summaries
                .of(snapshots.current(name, header.caller()), header.caller())
                .orElseThrow(NotFoundException::new);
    }

    @DELETE
    public void delete(@PathParam("name") String name, @HeaderParam(CallerHeader.NAME) CallerHeader header) {
        connector.delete(Rights.administered(snapshots, name, header.caller()).stamp());
    }

    @POST
    @Path("refresh")
    public Summary refresh(@PathParam("name") String name, @HeaderParam(CallerHeader.NAME) CallerHeader header) {
        refresher.refresh(Rights.administered(snapshots, name, header.caller()), Refresher.Resampling.ALL);
        return get(name, header);
    }

    @GET
    @Path("settings")
    public ConnectionSettings settings(
            @PathParam("name") String name, @HeaderParam(CallerHeader.NAME) CallerHeader header) {
        return Rights.administered(snapshots, name, header.caller()).settings();
    }

    @PUT
    @Path("settings")
    public ConnectionSettings putSettings(
            @PathParam("name") String name, @HeaderParam(CallerHeader.NAME) CallerHeader header, byte[] body) {
        return settings.edit(
                Rights.administered(snapshots, name, header.caller()),
                new SettingsEdit(RequestBodies.read(body, ObjectNode.class)));
    }
}
