package dev.plainquery.executor.descriptions;

import org.jspecify.annotations.Nullable;

/**
 * One description as somebody wrote it, with the names as they spelt them.
 *
 * @param column null for the table itself
 * @param line where a file has it
 */
public record Description(
        String table,
        @Nullable String column,
        String description,
        @Nullable Integer line) {}
