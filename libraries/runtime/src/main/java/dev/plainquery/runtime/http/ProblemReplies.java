package dev.plainquery.runtime.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.runtime.observe.WithoutMessages;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.util.Objects;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Turns every exception that leaves an endpoint into a problem reply. */
public final class ProblemReplies {
    private static final Logger LOG = Logger.getLogger(ProblemReplies.class);

    @ServerExceptionMapper
    public Response known(FailureException exception) {
        return Problem.of(exception.failure()).response().build();
    }

    @ServerExceptionMapper
    public Response mismatched(MismatchedInputException exception) {
        return known(RequestBodies.unreadable(exception));
    }

    @ServerExceptionMapper
    public Response refused(WebApplicationException exception) {
        if (exception.getCause() instanceof JsonProcessingException malformed) {
            return known(RequestBodies.unreadable(malformed));
        }
        int status = exception.getResponse().getStatus();
        Failure failure = status == 404
                ? new Failure(
                        ErrorCode.NOT_FOUND, "There is nothing at this address.", "/q/openapi lists the endpoints.")
                : new Failure(
                        ErrorCode.INVALID_REQUEST,
                        Objects.toString(exception.getMessage(), "The request was refused."),
                        null);
        return Problem.of(failure, status).response().build();
    }

    @ServerExceptionMapper
    public Response unexpected(Exception exception) {
        LOG.error("A request failed", WithoutMessages.of(exception));
        return known(new FailureException(
                ErrorCode.INTERNAL_ERROR, "Plainquery could not finish the request.", "The log has the cause."));
    }
}
