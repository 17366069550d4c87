package dev.plainquery.sqlgen.planner.plan;

import dev.plainquery.catalog.ConnectionSettings;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;
import java.util.Locale;

public enum CalendarUnit {
    DAY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR,
    FISCAL_QUARTER,
    FISCAL_YEAR;

    public String words() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    public LocalDate plus(LocalDate day, long count) {
        return switch (this) {
            case DAY -> day.plusDays(count);
            case WEEK -> day.plusWeeks(count);
            case MONTH -> day.plusMonths(count);
            case QUARTER, FISCAL_QUARTER -> day.plusMonths(3 * count);
            case YEAR, FISCAL_YEAR -> day.plusYears(count);
        };
    }

    /** The one of these that a day falls in. */
    public Period containing(LocalDate day, ConnectionSettings settings) {
        int monthOfYear = day.getMonthValue() - 1;
        int monthOfFiscalYear = Math.floorMod(day.getMonthValue() - settings.fiscalYearStartMonth(), 12);
        LocalDate month = day.withDayOfMonth(1);
        LocalDate start =
                switch (this) {
                    case DAY -> day;
                    case WEEK -> day.with(TemporalAdjusters.previousOrSame(settings.firstDayOfWeek()));
                    case MONTH -> month;
                    case QUARTER -> month.minusMonths(monthOfYear % 3);
                    case YEAR -> month.minusMonths(monthOfYear);
                    case FISCAL_QUARTER -> month.minusMonths(monthOfFiscalYear % 3);
                    case FISCAL_YEAR -> month.minusMonths(monthOfFiscalYear);
                };
        return new Period(start, plus(start, 1), this);
    }
}
