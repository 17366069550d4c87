package dev.plainquery.executor.queries;

import dev.plainquery.events.query.Caller;
import dev.plainquery.events.requests.SqlCheck;
import dev.plainquery.events.requests.ValueLookup;
import dev.plainquery.executor.ExecutorSettings;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.access.GuardedDatabases;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.executor.values.ValueLookups;
import dev.plainquery.runtime.http.CallerHeader;
import dev.plainquery.runtime.http.Internal;
import dev.plainquery.runtime.http.RequestBodies;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.store.connections.Snapshots;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.*;
import jakarta.ws.rs.core.MediaType;

/** What other services ask of a database on a caller's behalf. */
@Internal
@RunOnVirtualThread
@Path("/internal/executor/connections/{name}")
@Produces(MediaType.APPLICATION_JSON)
public final class ProbesResource {
    private final Snapshots snapshots;
    private final GuardedDatabases databases;
    private final ValueLookups values;
    private final CatchingUp catchingUp;
    private final ExecutorSettings settings;

    ProbesResource(
            Snapshots snapshots,
            GuardedDatabases databases,
            ValueLookups values,
            CatchingUp catchingUp,
            ExecutorSettings settings) {
        this.snapshots = snapshots;
        this.databases = databases;
        this.values = values;
        this.catchingUp = catchingUp;
        this.settings = settings;
    }

    @POST
    @Path("value-lookup")
    public ValueLookup.Found lookUp(
            @PathParam("name") String name, @HeaderParam(CallerHeader.NAME) CallerHeader header, byte[] body) {
        return values.find(open(name, header.caller()), RequestBodies.read(body, ValueLookup.class));
    }

    @POST
    @Path("sql-check")
    public SqlCheck.Passed check(
            @PathParam("name") String name, @HeaderParam(CallerHeader.NAME) CallerHeader header, byte[] body) {
        String sql = RequestBodies.read(body, SqlCheck.class).sql();
        return catchingUp.retrying(open(name, header.caller()), sql, database -> {
            GuardedQuery query = database.guard().check(sql, false);
            database.analyse(query, Limits.of(0, settings.statementTimeout()));
            return new SqlCheck.Passed(
                    query.shortSql(),
                    query.tables().stream()
                            .map(database.view().catalog()::label)
                            .toList());
        });
    }

    private GuardedDatabase open(String name, Caller caller) {
        return databases.of(snapshots.current(name, caller), caller);
    }
}
