package dev.plainquery.sql.dialect.sqlserver;

import dev.plainquery.catalog.ValueType;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.Phrasing;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Optional;

/** A session has no time zone, so the connection's is named wherever it matters. No text depends on a login's language. */
final class SqlServerPhrasing implements Phrasing {
    private final Grammar grammar = new SqlServerGrammar();

    /** In some languages, {@code datetime} reads a bare 2026-03-04 as the third of April. */
    @Override
    public String startOfDay(LocalDate day, ValueType columnType, ZoneId zone) {
        if (columnType == ValueType.TIMESTAMP_WITH_ZONE) {
            return grammar.textLiteral(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(day.atStartOfDay(zone)));
        }
        return grammar.textLiteral(columnType == ValueType.TIMESTAMP ? day + "T00:00:00" : day.toString());
    }

    @Override
    public String localTime(String moment, ValueType type, ZoneId zone) {
        return type == ValueType.TIMESTAMP_WITH_ZONE ? WindowsZones.shifted(moment, zone) : moment;
    }

    @Override
    public String startOf(Span span, String moment) {
        return switch (span) {
            case DAY -> "CAST(" + moment + " AS date)";
            case MONTH -> "DATEFROMPARTS(YEAR(%1$s), MONTH(%1$s), 1)".formatted(moment);
            case QUARTER -> "DATEFROMPARTS(YEAR(%1$s), DATEPART(quarter, %1$s) * 3 - 2, 1)".formatted(moment);
        };
    }

    /** The first day of year 1 was a Monday. */
    @Override
    public String startOfWeek(String moment, DayOfWeek firstDay) {
        return "DATEADD(day, -(DATEDIFF(day, DATEFROMPARTS(1, 1, %2$d), %1$s) %% 7), %1$s)"
                .formatted(startOf(Span.DAY, moment), firstDay.getValue());
    }

    @Override
    public String year(String moment) {
        return "YEAR(" + moment + ")";
    }

    @Override
    public String plusMonths(String date, int months) {
        return "DATEADD(month, " + months + ", " + startOf(Span.DAY, date) + ")";
    }

    @Override
    public String truth(boolean value) {
        return value ? "1" : "0";
    }

    @Override
    public String average(String number) {
        return "AVG(1.0 * (" + number + "))";
    }

    @Override
    public String fits(String text, ValueType type, boolean anyStart, String part, boolean anyEnd) {
        String pattern = (anyStart ? "%" : "") + part.replaceAll("[!%_\\[]", "!$0") + (anyEnd ? "%" : "");
        return "LOWER(CAST(" + text + " AS nvarchar(max))) LIKE LOWER(" + grammar.textLiteral(pattern) + ") ESCAPE '!'";
    }

    @Override
    public String nullsLast(String expression, boolean descending) {
        return descending
                ? expression + " DESC"
                : "CASE WHEN " + expression + " IS NULL THEN 1 ELSE 0 END, " + expression;
    }

    @Override
    public String firstRows(String selection, String rest, int rows) {
        return selection + " TOP (" + rows + ") " + rest;
    }

    @Override
    public Optional<String> firstRowsWithTies(String selection, String rest, int rows) {
        return Optional.of(firstRows(selection, "WITH TIES " + rest, rows));
    }
}
