package dev.plainquery.gateway.http;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Checks on what users send. Each refusal names the field and the limit, and never quotes the value. */
public final class Fields {
    private static final int LONGEST_NAME = 255;
    private static final int LONGEST_PROSE = 8_000;
    private static final int MOST_SQL_BYTES = 100 * 1024;

    private Fields() {}

    public static String name(String field, @Nullable String value) {
        if (value == null || value.isBlank()) {
            throw invalid("The field \"" + field + "\" is missing or empty.");
        }
        if (!isName(value)) {
            throw invalid("The field \"" + field + "\" must be one line of at most " + LONGEST_NAME + " characters.");
        }
        return value;
    }

    public static boolean isName(String value) {
        return !value.isBlank()
                && value.length() <= LONGEST_NAME
                && value.chars().noneMatch(Character::isISOControl);
    }

    /** Null when it is missing or blank. */
    public static @Nullable String prose(String field, @Nullable String value) {
        if (value != null && value.codePointCount(0, value.length()) > LONGEST_PROSE) {
            throw new FailureException(
                    ErrorCode.TOO_LARGE, "The field \"" + field + "\" is too long: over 8,000 characters.");
        }
        return text(field, value);
    }

    /** Null when it is missing or blank. */
    public static @Nullable String sql(@Nullable String value) {
        if (value != null && value.getBytes(StandardCharsets.UTF_8).length > MOST_SQL_BYTES) {
            throw new FailureException(ErrorCode.TOO_LARGE, "The SQL in \"sql_query\" is too long: over 100 KB.");
        }
        return text("sql_query", value);
    }

    public static FailureException invalid(String message) {
        return new FailureException(ErrorCode.INVALID_REQUEST, message);
    }

    private static @Nullable String text(String field, @Nullable String value) {
        if (value != null && value.indexOf('\0') >= 0) {
            throw invalid("The field \"" + field + "\" holds a NUL character.");
        }
        return value == null || value.isBlank() ? null : value.strip();
    }
}
