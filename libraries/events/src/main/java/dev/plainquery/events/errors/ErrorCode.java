package dev.plainquery.events.errors;

/** Every way a request or a query can fail. The names are part of the API. */
public enum ErrorCode {
    INVALID_REQUEST(400, Origin.USER),
    UNAUTHENTICATED(401, Origin.USER),
    FORBIDDEN(403, Origin.USER),
    NOT_FOUND(404, Origin.USER),
    CONFLICT(409, Origin.USER),
    TOO_LARGE(413, Origin.USER),
    RATE_LIMITED(429, Origin.USER),
    CONNECTION_FAILED(422, Origin.USER),
    UNSAFE_SQL(422, Origin.USER),
    INVALID_SQL(422, Origin.USER),
    PERMISSION_DENIED(422, Origin.USER),
    MISSING_ATTRIBUTE(422, Origin.USER),
    ATTEMPTS_EXHAUSTED(422, Origin.USER),

    TIMED_OUT(504, Origin.OUTSIDE),
    MODEL_UNAVAILABLE(502, Origin.OUTSIDE),
    SEARCH_UNAVAILABLE(502, Origin.OUTSIDE),
    DATABASE_UNAVAILABLE(503, Origin.OUTSIDE),

    OVERLOADED(503, Origin.SYSTEM),
    SERVICE_UNAVAILABLE(503, Origin.SYSTEM),
    INTERNAL_ERROR(503, Origin.SYSTEM);

    /** Who can put the failure right. */
    public enum Origin {
        USER,
        OUTSIDE,
        SYSTEM
    }

    private final int httpStatus;
    private final Origin origin;

    ErrorCode(int httpStatus, Origin origin) {
        this.httpStatus = httpStatus;
        this.origin = origin;
    }

    public int httpStatus() {
        return httpStatus;
    }

    public Origin origin() {
        return origin;
    }
}
