package dev.plainquery.store.lessons;

/** Who stands behind a lesson, weakest first. */
public enum Standing {
    /** Nobody: it was drawn from how a query went. */
    OBSERVED,
    /** An ordinary user, for whom alone it holds until a curator accepts it. */
    CLAIMED,
    /** A curator. */
    VERIFIED
}
