package dev.plainquery.executor.values;

import dev.plainquery.catalog.Table;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.requests.NamesakeLookup;
import dev.plainquery.executor.ExecutorSettings;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.access.GuardedDatabases;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.runtime.http.CallerHeader;
import dev.plainquery.runtime.http.Internal;
import dev.plainquery.runtime.http.RequestBodies;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.store.connections.Snapshots;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.stream.Collectors;

/** Tells whether a name fits several rows, under the caller's policy. */
@Internal
@RunOnVirtualThread
@Path("/internal/executor/connections/{name}/namesakes")
@Produces(MediaType.APPLICATION_JSON)
public final class NamesakesResource {
    private final Snapshots snapshots;
    private final GuardedDatabases databases;
    private final ExecutorSettings settings;

    NamesakesResource(Snapshots snapshots, GuardedDatabases databases, ExecutorSettings settings) {
        this.snapshots = snapshots;
        this.databases = databases;
        this.settings = settings;
    }

    @POST
    public NamesakeLookup.Found find(
            @PathParam("name") String name, @HeaderParam(CallerHeader.NAME) CallerHeader header, byte[] body) {
        NamesakeLookup lookup = RequestBodies.read(body, NamesakeLookup.class);
        GuardedDatabase database = databases.of(snapshots.current(name, header.caller()), header.caller());
        Table table = database.view()
                .catalog()
                .labelled(lookup.table())
                .orElseThrow(() -> new FailureException(
                        ErrorCode.NOT_FOUND, "There is no table called \"" + lookup.table() + "\"."));
        Grammar grammar = database.dialect().grammar();
        String columns = lookup.columns().stream().map(grammar::identifier).collect(Collectors.joining(", "));
        String tests = lookup.name().entrySet().stream()
                .map(part -> grammar.identifier(part.getKey()) + " = " + grammar.textLiteral(part.getValue()))
                .collect(Collectors.joining(" AND "));
        String sql = "SELECT " + columns + " FROM " + database.spell(table.name()) + " WHERE " + tests + " ORDER BY "
                + columns;
        return new NamesakeLookup.Found(
                database.read(sql, Limits.of(NamesakeLookup.MOST_ROWS, settings.statementTimeout())).values().stream()
                        .map(row -> row.stream()
                                .map(cell -> cell.isNull() ? "" : cell.asText())
                                .toList())
                        .toList());
    }
}
