package dev.plainquery.sqlgen.replies;

import org.jspecify.annotations.Nullable;

/** What a model's reply comes to. */
public sealed interface ModelReply {
    /**
     * A statement for the guard to judge. If the reply held a write, this is that write.
     *
     * @param diagnosis the model's own account of an earlier error
     * @param confidence the model's own, from 0 to 1
     */
    record Sql(
            String sql,
            @Nullable String diagnosis,
            @Nullable Double confidence) implements ModelReply {}

    /** The model says that the data cannot answer, or asks what is meant. */
    record Words(String text) implements ModelReply {}

    /** A reply that is worth asking for again. */
    enum Unusable implements ModelReply {
        CUT_OFF,
        NO_QUERY,
        SEVERAL_QUERIES
    }
}
