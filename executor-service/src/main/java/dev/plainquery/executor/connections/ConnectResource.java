package dev.plainquery.executor.connections;

import dev.plainquery.executor.Rights;
import dev.plainquery.executor.connections.ConnectionSummaries.Summary;
import dev.plainquery.runtime.http.CallerHeader;
import dev.plainquery.runtime.http.Internal;
import dev.plainquery.store.connections.Snapshots;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.*;
import jakarta.ws.rs.core.MediaType;
import java.util.List;

@Internal
@RunOnVirtualThread
@Path("/internal/executor")
@Produces(MediaType.APPLICATION_JSON)
public final class ConnectResource {
    private final Snapshots snapshots;
    private final Connector connector;
    private final ConnectionSummaries summaries;

    public record Listing(List<Summary> connections) {}

    ConnectResource(Snapshots snapshots, Connector connector, ConnectionSummaries summaries) {
        this.snapshots = snapshots;
        this.connector = connector;
        this.summaries = summaries;
    }

    @POST
    @Path("database/connect")
    public Connector.Reply connect(@HeaderParam(CallerHeader.NAME) CallerHeader header, byte[] body) {
        Rights.requireAdministrator(header.caller());
        return connector.connect(body);
    }

    @GET
    @Path("connections")
    public Listing list(@HeaderParam(CallerHeader.NAME) CallerHeader header) {
        return new Listing(snapshots.openTo(header.caller()).stream()
                .flatMap(snapshot -> summaries.of(snapshot, header.caller()).stream())
                .toList());
    }
}
