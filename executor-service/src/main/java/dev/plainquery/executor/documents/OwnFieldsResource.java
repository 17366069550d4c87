package dev.plainquery.executor.documents;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.access.OwnFields;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.executor.access.GuardedDatabases;
import dev.plainquery.runtime.http.CallerHeader;
import dev.plainquery.runtime.http.Internal;
import dev.plainquery.runtime.http.RequestBodies;
import dev.plainquery.store.connections.Snapshots;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

/** What every service asks before it shows virtual tables to a caller whose rows are filtered. */
@Internal
@RunOnVirtualThread
@Path("/internal/executor/own-fields")
@Produces(MediaType.APPLICATION_JSON)
public final class OwnFieldsResource {
    private final Snapshots snapshots;
    private final GuardedDatabases databases;

    OwnFieldsResource(Snapshots snapshots, GuardedDatabases databases) {
        this.snapshots = snapshots;
        this.databases = databases;
    }

    @POST
    public OwnFields find(@HeaderParam(CallerHeader.NAME) CallerHeader header, byte[] body) {
        Snapshot snapshot = snapshots.atLeast(RequestBodies.read(body, ConnectionStamp.class));
        Caller caller = header.caller();
        return OwnFieldsProbe.through(databases.of(snapshot, caller, snapshot.viewOfRole(caller.role())));
    }
}
