package dev.plainquery.executor.export;

import dev.plainquery.events.requests.Export;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.access.GuardedDatabases;
import dev.plainquery.runtime.http.CallerHeader;
import dev.plainquery.runtime.http.Internal;
import dev.plainquery.runtime.http.RequestBodies;
import dev.plainquery.runtime.http.Writes;
import dev.plainquery.store.connections.Snapshots;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import jakarta.ws.rs.*;
import jakarta.ws.rs.core.Context;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jboss.logging.Logger;

@Internal
@RunOnVirtualThread
@Path("/internal/executor/connections/{name}")
public final class ExportResource {
    private static final Logger LOG = Logger.getLogger(ExportResource.class);
    private static final int BUFFER_BYTES = 64 * 1024;

    private final Snapshots snapshots;
    private final GuardedDatabases databases;
    private final Exporter exporter;

    ExportResource(Snapshots snapshots, GuardedDatabases databases, Exporter exporter) {
        this.snapshots = snapshots;
        this.databases = databases;
        this.exporter = exporter;
    }

    /** A failure before the first byte is a problem reply. After it, the connection is reset and the body never ends. */
    @POST
    @Path("export")
    public void export(
            @PathParam("name") String name,
            @HeaderParam(CallerHeader.NAME) CallerHeader header,
            @Context HttpServerRequest exchange,
            byte[] body)
            throws IOException {
        HttpServerResponse response = exchange.response();
        Export request = RequestBodies.read(body, Export.class);
        GuardedDatabase database = databases.of(snapshots.current(name, header.caller()), header.caller());
        try {
            Download download = new Download(response, request.format());
            OutputStream out = new BufferedOutputStream(download, BUFFER_BYTES);
            exporter.export(database, request, warnings -> {
                download.carry(warnings);
                return out;
            });
            out.flush();
            response.end();
        } catch (IOException | RuntimeException failure) {
            if (!response.headWritten()) {
                throw failure;
            }
            LOG.infof(
                    "An export from %s was broken off by %s",
                    name, failure.getClass().getSimpleName());
            Writes.breakOff(exchange);
        }
    }
}
