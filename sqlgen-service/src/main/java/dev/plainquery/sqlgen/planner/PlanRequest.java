package dev.plainquery.sqlgen.planner;

import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.requests.NamesakeLookup;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sqlgen.values.ValueFinder;
import java.time.LocalDate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A question and all that its answer depends on.
 *
 * @param instructions hints that came with it; they are honoured, or the question is declined
 * @param today in the connection's time zone
 */
public record PlanRequest(
        String question,
        @Nullable String instructions,
        Conversation conversation,
        View view,
        ConnectionSettings settings,
        Dialect dialect,
        LocalDate today,
        ValueFinder values,
        Function<NamesakeLookup, NamesakeLookup.Found> namesakes) {

    /** Another question in its place, with no instructions. */
    PlanRequest asking(String other, Conversation within) {
        return new PlanRequest(other, null, within, view, settings, dialect, today, values, namesakes);
    }
}
