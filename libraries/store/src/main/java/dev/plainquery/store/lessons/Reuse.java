package dev.plainquery.store.lessons;

import dev.plainquery.catalog.TableName;
import dev.plainquery.events.query.Warning;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When a solution may be run again, and what must be said with it.
 *
 * @param basis see {@link Basis}
 * @param validOn the day on which it was written, when its SQL holds dates that move from day to day
 * @param slots the values of the question that can be exchanged for others of their column
 * @param plan the rule planner's plan, for follow-ups
 */
public record Reuse(
        String basis,
        @Nullable LocalDate validOn,
        List<Slot> slots,
        List<Warning> warnings,
        @Nullable String plan) {
    /** A value that the question names once, and that the query uses only to pick rows by this column. */
    public record Slot(TableName table, String column, String value) {}
}
