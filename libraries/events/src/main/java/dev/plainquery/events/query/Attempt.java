package dev.plainquery.events.query;

import dev.plainquery.events.errors.SqlError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One query that the executor tried.
 *
 * @param sql the query after code's fixes
 * @param error null when it ran
 * @param mending set when the model wrote it to mend an earlier attempt
 */
public record Attempt(
        String sql,
        @Nullable SqlError error,
        List<Fix> fixes,
        @Nullable Mending mending) {}
