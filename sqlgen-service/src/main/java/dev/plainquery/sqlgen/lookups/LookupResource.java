package dev.plainquery.sqlgen.lookups;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.model.Models;
import dev.plainquery.runtime.http.CallerHeader;
import dev.plainquery.runtime.http.Internal;
import dev.plainquery.sqlgen.research.Libraries;
import dev.plainquery.sqlgen.research.Library;
import dev.plainquery.store.connections.Snapshots;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Internal
@Singleton
@RunOnVirtualThread
@Path("/internal/sqlgen")
@Produces(MediaType.APPLICATION_JSON)
public final class LookupResource {
    private static final int LONGEST_SEARCH = 1000;

    private final Snapshots snapshots;
    private final Libraries libraries;
    private final Models models;

    LookupResource(Snapshots snapshots, Libraries libraries, Models models) {
        this.snapshots = snapshots;
        this.libraries = libraries;
        this.models = models;
    }

    @GET
    @Path("/connections/{name}/search")
    public SearchResults search(
            @HeaderParam(CallerHeader.NAME) CallerHeader header,
            @PathParam("name") String name,
            @QueryParam("q") @Nullable String words) {
        Library library = library(name, header.caller());
        if (words == null || words.isBlank() || words.length() > LONGEST_SEARCH) {
            throw new FailureException(
                    ErrorCode.INVALID_REQUEST,
                    "The parameter \"q\" must hold the words to search for, in at most " + LONGEST_SEARCH
                            + " characters.");
        }
        return SearchResults.of(library, words);
    }

    @GET
    @Path("/connections/{name}/join-path")
    public JoinPath joinPath(
            @HeaderParam(CallerHeader.NAME) CallerHeader header,
            @PathParam("name") String name,
            @QueryParam("table") List<String> tables) {
        return JoinPath.between(library(name, header.caller()).indexes(), tables);
    }

    @GET
    @Path("/model")
    public ModelState model(@HeaderParam(CallerHeader.NAME) CallerHeader header) {
        return ModelState.of(models.sql(), header.caller());
    }

    private Library library(String name, Caller caller) {
        return libraries.of(snapshots.current(name, caller), caller);
    }
}
