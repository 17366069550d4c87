package dev.plainquery.gateway.http;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.runtime.http.Problem;
import jakarta.ws.rs.core.Response;

/** A refusal whose reply needs a header, such as when to try again. */
public final class Refusal extends FailureException {
    private final String header;
    private final String value;

    private Refusal(ErrorCode code, String message, String hint, String header, String value) {
        super(code, message, hint);
        this.header = header;
        this.value = value;
    }

    public static Refusal forNow(ErrorCode code, String message, long seconds) {
        return new Refusal(code, message, "Try again in " + seconds + " s.", "Retry-After", String.valueOf(seconds));
    }

    public static Refusal unauthenticated(String message) {
        return new Refusal(
                ErrorCode.UNAUTHENTICATED,
                message,
                "Send a key or a token as \"Authorization: Bearer ...\".",
                "WWW-Authenticate",
                "Bearer");
    }

    Response response() {
        return Problem.of(failure()).response().header(header, value).build();
    }
}
