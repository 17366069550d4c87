package dev.plainquery.sql.dialect;

import dev.plainquery.catalog.ValueType;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;

/**
 * How a database spells what the rule planner needs to say. Arguments and results are SQL text. Joins, subqueries,
 * {@code CASE}, {@code COALESCE} and window functions are written the same way everywhere, so they are not here.
 */
public interface Phrasing {
    /** The first moment of a day in the connection's time zone, fit to be compared with a column of this type. */
    String startOfDay(LocalDate day, ValueType columnType, ZoneId zone);

    /** A date or timestamp as a clock in the connection's time zone shows it. */
    String localTime(String moment, ValueType type, ZoneId zone);

    /** The date on which the moment's day, month or quarter begins. */
    String startOf(Span span, String moment);

    String startOfWeek(String moment, DayOfWeek firstDay);

    /** The year, as a whole number. */
    String year(String moment);

    /** A date some months later, or earlier if they are negative. */
    String plusMonths(String date, int months);

    /** What a boolean column is compared with. */
    String truth(boolean value);

    /** An average that keeps its fraction, also over whole numbers. */
    String average(String number);

    /** Whether a text fits a {@code LIKE} pattern, in any letter case. */
    String fits(String text, ValueType type, boolean anyStart, String part, boolean anyEnd);

    /** An item of {@code ORDER BY} that puts nulls last in either direction. */
    String nullsLast(String expression, boolean descending);

    /**
     * A query cut to its first rows.
     *
     * @param selection {@code SELECT} or {@code SELECT DISTINCT}
     * @param rest the select list and all after it, ending with {@code ORDER BY}
     */
    String firstRows(String selection, String rest, int rows);

    /** {@link #firstRows} and any rows that tie with the last; empty if the database has no words for that. */
    Optional<String> firstRowsWithTies(String selection, String rest, int rows);

    enum Span {
        DAY,
        MONTH,
        QUARTER
    }
}
