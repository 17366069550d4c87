package dev.plainquery.cli.evaluation;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param gold the acceptable queries
 * @param conversation what the questions that are asked in one conversation share; its own id for one that stands alone
 */
record Question(
        String id,
        String database,
        String text,
        @Nullable String instructions,
        List<String> gold,
        boolean ordered,
        String category,
        String conversation,
        int turn) {}
