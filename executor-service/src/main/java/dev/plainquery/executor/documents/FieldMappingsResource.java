package dev.plainquery.executor.documents;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.executor.Rights;
import dev.plainquery.executor.profiling.Profiler;
import dev.plainquery.runtime.http.CallerHeader;
import dev.plainquery.runtime.http.Internal;
import dev.plainquery.runtime.http.RequestBodies;
import dev.plainquery.store.connections.Snapshots;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Internal
@RunOnVirtualThread
@Path("/internal/executor/connections/{name}/field-mappings")
@Produces(MediaType.APPLICATION_JSON)
public final class FieldMappingsResource {
    private static final int MOST_MAPPINGS = 2000;
    private static final int LONGEST_PATH = 500;
    private static final int LONGEST_DESCRIPTION = 2000;

    private final Snapshots snapshots;
    private final DocumentKeeper keeper;
    private final Profiler profiler;

    /** @param mappings the saved ones, which only an administrator is shown */
    record Listing(List<FieldMapping> mappings, List<MappedField> fields) {}

    /** @param fields ignored, so that what {@code GET} gave can be edited and sent back */
    record Edit(
            @Nullable List<@Nullable FieldMapping> mappings,
            @Nullable JsonNode fields) {}

    FieldMappingsResource(Snapshots snapshots, DocumentKeeper keeper, Profiler profiler) {
        this.snapshots = snapshots;
        this.keeper = keeper;
        this.profiler = profiler;
    }

    @GET
    public Listing list(@PathParam("name") String name, @HeaderParam(CallerHeader.NAME) CallerHeader header) {
        return listing(snapshots.current(name, header.caller()), header.caller());
    }

    @PUT
    public Listing replace(
            @PathParam("name") String name, @HeaderParam(CallerHeader.NAME) CallerHeader header, byte[] body) {
        Snapshot snapshot = Rights.administered(snapshots, name, header.caller());
        List<@Nullable FieldMapping> given =
                RequestBodies.read(body, Edit.class).mappings();
        if (given == null || given.size() > MOST_MAPPINGS) {
            throw invalid("The body needs a list of at most " + MOST_MAPPINGS + " mappings.");
        }
        Snapshot saved = keeper.save(
                snapshot, given.stream().map(FieldMappingsResource::checked).toList());
        profiler.wake(saved.stamp());
        return listing(saved, header.caller());
    }

    private Listing listing(Snapshot snapshot, Caller caller) {
        Catalog visible = snapshot.viewFor(caller).catalog();
        return new Listing(
                caller.isAdministrator() ? keeper.saved(snapshot) : List.of(),
                MappedField.in(visible.tables().stream(), visible));
    }

    private static FieldMapping checked(@Nullable FieldMapping mapping) {
        if (mapping == null
                || mapping.field() == null
                || mapping.field().isBlank()
                || mapping.field().length() > LONGEST_PATH) {
            throw invalid("Each mapping needs a field: a key or a path of at most " + LONGEST_PATH + " characters.");
        }
        if (mapping.description() != null && mapping.description().length() > LONGEST_DESCRIPTION) {
            throw invalid("The description of \"" + mapping.field() + "\" is longer than " + LONGEST_DESCRIPTION
                    + " characters.");
        }
        return mapping;
    }

    private static FailureException invalid(String message) {
        return new FailureException(
                ErrorCode.INVALID_REQUEST,
                message,
                "Send {\"mappings\": [{\"field\": \"line_items[].amount\", \"data_type\": \"number\", \"aggregation\": \"sum\"}]}.");
    }
}
