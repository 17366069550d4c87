package dev.plainquery.executor;

import dev.plainquery.events.query.Caller;
import dev.plainquery.executor.database.DatabaseException;
import dev.plainquery.runtime.http.CallerHeader;
import dev.plainquery.runtime.http.Problem;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Answers a request that a user's database failed. Only an administrator reads the database's own words. */
public final class DatabaseProblems {
    @ServerExceptionMapper
    public Response failed(DatabaseException exception, HttpHeaders headers) {
        Caller caller = CallerHeader.fromString(headers.getHeaderString(CallerHeader.NAME))
                .caller();
        return Problem.of(caller.isAdministrator() ? exception.failure() : exception.discreetFailure())
                .response()
                .build();
    }
}
