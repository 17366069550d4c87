package dev.plainquery.sqlgen.replies;

/**
 * A statement found in a reply.
 *
 * @param lead the text between the statement before and this one
 */
record Statement(String sql, Kind kind, String lead) {
    /** The surest first. */
    enum Kind {
        NOT_A_QUERY,
        FENCED,
        OWN_LINES,
        IN_A_SENTENCE
    }
}
