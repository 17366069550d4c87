package dev.plainquery.events.errors;

import org.jspecify.annotations.Nullable;

/** What went wrong, in words for the caller, and what they can do about it. */
public record Failure(
        ErrorCode code, String message, @Nullable String hint) {}
