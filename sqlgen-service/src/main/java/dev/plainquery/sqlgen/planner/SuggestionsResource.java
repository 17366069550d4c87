package dev.plainquery.sqlgen.planner;

import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.requests.NamesakeLookup;
import dev.plainquery.runtime.http.CallerHeader;
import dev.plainquery.runtime.http.Internal;
import dev.plainquery.sql.dialect.Dialects;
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
import jakarta.ws.rs.core.MediaType;
import java.time.LocalDate;
import java.util.List;

@Internal
@Singleton
@RunOnVirtualThread
@Path("/internal/sqlgen/connections/{name}/suggestions")
@Produces(MediaType.APPLICATION_JSON)
public final class SuggestionsResource {
    private static final int MOST = 8;

    private final Snapshots snapshots;
    private final Libraries libraries;
    private final RulePlanner planner;

    public record Suggested(List<String> suggestions) {}

    SuggestionsResource(Snapshots snapshots, Libraries libraries, RulePlanner planner) {
        this.snapshots = snapshots;
        this.libraries = libraries;
        this.planner = planner;
    }

    @GET
    public Suggested suggestions(@HeaderParam(CallerHeader.NAME) CallerHeader header, @PathParam("name") String name) {
        Snapshot snapshot = snapshots.current(name, header.caller());
        Library library = libraries.of(snapshot, header.caller());
        ConnectionSettings settings = snapshot.settings();
        PlanRequest request = new PlanRequest(
                "",
                null,
                Conversation.NEW,
                library.indexes().view(),
                settings,
                Dialects.of(snapshot.databaseType()),
                LocalDate.now(settings.timeZone()),
                library.values(),
                lookup -> new NamesakeLookup.Found(List.of()));
        return new Suggested(planner.suggestions(request, MOST));
    }
}
