package dev.plainquery.executor.descriptions;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.executor.Rights;
import dev.plainquery.runtime.http.CallerHeader;
import dev.plainquery.runtime.http.Internal;
import dev.plainquery.runtime.http.RequestBodies;
import dev.plainquery.store.connections.Snapshots;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.*;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Internal
@RunOnVirtualThread
@Path("/internal/executor/connections/{name}")
@Produces(MediaType.APPLICATION_JSON)
public final class CatalogResource {
    private final Snapshots snapshots;
    private final Describer describer;

    record Edits(@Nullable List<@Nullable Edit> descriptions) {}

    record Edit(
            @Nullable String table,
            @Nullable String column,
            @Nullable String description) {}

    CatalogResource(Snapshots snapshots, Describer describer) {
        this.snapshots = snapshots;
        this.describer = describer;
    }

    @GET
    @Path("catalog")
    public CatalogReply catalog(@PathParam("name") String name, @HeaderParam(CallerHeader.NAME) CallerHeader header) {
        return CatalogReply.of(name, snapshots.current(name, header.caller()).viewFor(header.caller()));
    }

    @PUT
    @Path("catalog")
    public Describer.Outcome putFile(
            @PathParam("name") String name, @HeaderParam(CallerHeader.NAME) CallerHeader header, byte[] body) {
        return describer.describe(
                Rights.curated(snapshots, name, header.caller()), header.caller(), CatalogFile.read(body));
    }

    @PUT
    @Path("descriptions")
    public Describer.Outcome putEdits(
            @PathParam("name") String name, @HeaderParam(CallerHeader.NAME) CallerHeader header, byte[] body) {
        Snapshot snapshot = Rights.curated(snapshots, name, header.caller());
        List<@Nullable Edit> edits = RequestBodies.read(body, Edits.class).descriptions();
        if (edits == null) {
            throw incomplete();
        }
        return describer.describe(
                snapshot,
                header.caller(),
                edits.stream().map(CatalogResource::description).toList());
    }

    private static Description description(@Nullable Edit edit) {
        if (edit == null || edit.table() == null) {
            throw incomplete();
        }
        String column = edit.column() == null || edit.column().isEmpty() ? null : edit.column();
        return new Description(edit.table(), column, Objects.toString(edit.description(), ""), null);
    }

    private static FailureException incomplete() {
        return new FailureException(
                ErrorCode.INVALID_REQUEST,
                "The body needs a list of descriptions, each with a table.",
                "Send {\"descriptions\": [{\"table\": \"orders\", \"column\": \"total\", \"description\": \"With tax\"}]}.");
    }
}
