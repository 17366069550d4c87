package dev.plainquery.sqlgen.planner.plan;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Whole days; either end may be open.
 *
 * @param until the day after the last
 * @param unit set when the period is exactly one of these
 */
public record Period(
        @Nullable LocalDate from,
        @Nullable LocalDate until,
        @Nullable CalendarUnit unit) {

    public boolean isWholeYears() {
        return (from == null || from.getDayOfYear() == 1) && (until == null || until.getDayOfYear() == 1);
    }
}
