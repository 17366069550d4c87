package dev.plainquery.events.query;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The caller's choices for one query, with the defaults filled in.
 *
 * @param execute false to write and check SQL without running it
 * @param mostAttempts how many queries may be tried in all
 */
public record Options(
        @Nullable String instructions,
        Effort effort,
        Set<Checkpoint> checkpoints,
        int maxRows,
        int mostAttempts,
        boolean repair,
        boolean fresh,
        boolean execute) {}
