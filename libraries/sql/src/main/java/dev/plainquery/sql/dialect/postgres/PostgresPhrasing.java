package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.catalog.ValueType;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.Phrasing;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;

/** Queries run in the connection's time zone, so nothing here names one. */
final class PostgresPhrasing implements Phrasing {
    private final Grammar grammar = new PostgresGrammar();

    @Override
    public String startOfDay(LocalDate day, ValueType columnType, ZoneId zone) {
        // Left uncast, the literal takes the column's type, and a row filter's fence can copy the comparison.
        return "'" + day + "'";
    }

    @Override
    public String localTime(String moment, ValueType type, ZoneId zone) {
        return moment;
    }

    @Override
    public String startOf(Span span, String moment) {
        return switch (span) {
            case DAY -> asDate(moment);
            case MONTH -> asDate("date_trunc('month', " + moment + ")");
            case QUARTER -> asDate("date_trunc('quarter', " + moment + ")");
        };
    }

    @Override
    public String startOfWeek(String moment, DayOfWeek firstDay) {
        if (firstDay == DayOfWeek.MONDAY) {
            return asDate("date_trunc('week', " + moment + ")");
        }
        int daysToMonday = 8 - firstDay.getValue();
        return asDate("date_trunc('week', " + asDate(moment) + " + " + daysToMonday + ")") + " - " + daysToMonday;
    }

    @Override
    public String year(String moment) {
        return "CAST(EXTRACT(YEAR FROM " + moment + ") AS integer)";
    }

    @Override
    public String plusMonths(String date, int months) {
        return asDate(date + (months < 0 ? " - " : " + ") + "INTERVAL '" + Math.abs(months) + " months'");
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
        String pattern = (anyStart ? "%" : "") + part.replaceAll("[!%_\\\\]", "!$0") + (anyEnd ? "%" : "");
        return (type == ValueType.TEXT ? text : "CAST(" + text + " AS text)") + " ILIKE " + grammar.textLiteral(pattern)
                + (pattern.contains("!") ? " ESCAPE '!'" : "");
    }

    @Override
    public String nullsLast(String expression, boolean descending) {
        return descending ? expression + " DESC NULLS LAST" : expression;
    }

    @Override
    public String firstRows(String selection, String rest, int rows) {
        return selection + " " + rest + "\nLIMIT " + rows;
    }

    @Override
    public Optional<String> firstRowsWithTies(String selection, String rest, int rows) {
        return Optional.of(selection + " " + rest + "\nFETCH FIRST " + rows + " ROWS WITH TIES");
    }

    private static String asDate(String moment) {
        return "CAST(" + moment + " AS date)";
    }
}
