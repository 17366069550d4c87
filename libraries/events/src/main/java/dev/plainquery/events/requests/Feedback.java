package dev.plainquery.events.requests;

import dev.plainquery.events.FinalEvent;
import org.jspecify.annotations.Nullable;

/**
 * To the learning service, at {@code /feedback}. It carries the query's ending, because it may arrive before that
 * event does.
 *
 * @param sql the right query, where the caller gave one
 */
public record Feedback(
        FinalEvent ending,
        boolean correct,
        @Nullable String sql,
        @Nullable String comment) {}
