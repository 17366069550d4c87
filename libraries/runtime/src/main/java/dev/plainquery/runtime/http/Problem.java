package dev.plainquery.runtime.http;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.json.Json;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

/** The body of an {@code application/problem+json} reply (RFC 9457). */
public record Problem(
        String title,
        int status,
        ErrorCode code,
        String detail,
        @Nullable String hint) {
    public static final String MEDIA_TYPE = "application/problem+json";

    public static Problem of(Failure failure) {
        return of(failure, failure.code().httpStatus());
    }

    static Problem of(Failure failure, int status) {
        Response.Status known = Response.Status.fromStatusCode(status);
        String title = known == null ? "Unprocessable Content" : known.getReasonPhrase();
        return new Problem(title, status, failure.code(), failure.message(), failure.hint());
    }

    public Failure failure() {
        return new Failure(code, detail, hint);
    }

    public Response.ResponseBuilder response() {
        return Response.status(status).type(MEDIA_TYPE).entity(Json.write(this));
    }
}
