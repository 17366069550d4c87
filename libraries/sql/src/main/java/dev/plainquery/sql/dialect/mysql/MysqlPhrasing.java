package dev.plainquery.sql.dialect.mysql;

import dev.plainquery.catalog.ValueType;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.Phrasing;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;

/** Queries run in the connection's time zone, so nothing here names one. A zero date falls in no period. */
final class MysqlPhrasing implements Phrasing {
    private final Grammar grammar = new MysqlGrammar();

    @Override
    public String startOfDay(LocalDate day, ValueType columnType, ZoneId zone) {
        return grammar.textLiteral(day.toString());
    }

    @Override
    public String localTime(String moment, ValueType type, ZoneId zone) {
        return moment;
    }

    @Override
    public String startOf(Span span, String moment) {
        return switch (span) {
            case DAY -> "DATE(" + moment + ")";
            case MONTH -> daysBefore(moment, "DAYOFMONTH(" + moment + ") - 1");
            case QUARTER ->
                "DATE_SUB(" + startOf(Span.MONTH, moment) + ", INTERVAL (MONTH(" + moment + ") - 1) % 3 MONTH)";
        };
    }

    @Override
    public String startOfWeek(String moment, DayOfWeek firstDay) {
        return daysBefore(moment, "(WEEKDAY(" + moment + ") + " + (8 - firstDay.getValue()) + ") % 7");
    }

    private static String daysBefore(String moment, String days) {
        return "DATE_SUB(DATE(" + moment + "), INTERVAL " + days + " DAY)";
    }

    /** {@code LAST_DAY} makes a zero date null. MariaDB cannot group by a {@code NULLIF}. */
    @Override
    public String year(String moment) {
        return "YEAR(LAST_DAY(" + moment + "))";
    }

    @Override
    public String plusMonths(String date, int months) {
        return "DATE_ADD(DATE(" + date + "), INTERVAL " + months + " MONTH)";
    }

    @Override
    public String truth(boolean value) {
        return value ? "TRUE" : "FALSE";
    }

    @Override
    public String average(String number) {
        return "AVG(" + number + ")";
    }

    @Override
    public String fits(String text, ValueType type, boolean anyStart, String part, boolean anyEnd) {
        String pattern = (anyStart ? "%" : "") + part.replaceAll("[!%_]", "!$0") + (anyEnd ? "%" : "");
        return "LOWER(" + text + ") LIKE LOWER(" + grammar.textLiteral(pattern) + ") ESCAPE '!'";
    }

    @Override
    public String nullsLast(String expression, boolean descending) {
        return descending ? expression + " DESC" : "ISNULL(" + expression + "), " + expression;
    }

    @Override
    public String firstRows(String selection, String rest, int rows) {
        return selection + " " + rest + "\nLIMIT " + rows;
    }

    /** MariaDB has the words, and MySQL does not. */
    @Override
    public Optional<String> firstRowsWithTies(String selection, String rest, int rows) {
        return Optional.empty();
    }
}
