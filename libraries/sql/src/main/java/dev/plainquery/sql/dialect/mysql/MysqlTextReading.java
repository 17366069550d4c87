package dev.plainquery.sql.dialect.mysql;

import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.VirtualSource.Spelling;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.documents.DateSpellings;
import dev.plainquery.sql.documents.NumberSpellings;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Expressions that read text as a number or a date. Every cast stands behind a pattern that admits only what it takes
 * whole. No replacement refers to a group, which MySQL and MariaDB spell differently.
 */
record MysqlTextReading(String text, Grammar grammar) {
    /** The JSON numbers that fit the decimal type. */
    private static final String FITTING_NUMBER =
            "^-?([0-9]{1,27}([.][0-9]+)?|[0-9]([.][0-9]+)?[eE](-[0-9]{1,2}|[+]?[01]?[0-9]))$";

    private static final String TOO_MANY_DIGITS = "([0-9][^0-9]?){28}";

    String number(String isJsonNumber, @Nullable Spelling spelling) {
        String point = when(NumberSpellings.DECIMAL_POINT, signed(digitsAnd(".")));
        String comma = when(NumberSpellings.DECIMAL_COMMA, signed("REPLACE(" + digitsAnd(",") + ", ',', '.')"));
        String branches = NumberSpellings.inOrder(spelling, point, comma, when(NumberSpellings.AMBIGUOUS, "NULL"));
        return "CAST(CASE WHEN " + isJsonNumber + " THEN " + part(text, FITTING_NUMBER) + " WHEN CHAR_LENGTH(" + text
                + ") > " + NumberSpellings.MOST_CHARACTERS + " THEN NULL" + when(TOO_MANY_DIGITS, "NULL") + branches
                + " END AS DECIMAL(38, 10))";
    }

    private String digitsAnd(String decimalMark) {
        return "REGEXP_REPLACE(" + text + ", "
                + pattern(NumberSpellings.DOTTED_CURRENCY + "|[^0-9" + decimalMark + "]+") + ", '')";
    }

    private String signed(String digits) {
        return "CONCAT(IF(" + matches(NumberSpellings.NEGATIVE) + ", '-', ''), " + digits + ")";
    }

    String isAmbiguousDate() {
        return matches(DateSpellings.YEAR_LAST) + " AND NOT " + matches(DateSpellings.SURELY_MONTH_FIRST) + " AND NOT "
                + matches(DateSpellings.SURELY_DAY_FIRST);
    }

    String moment(ValueType type, @Nullable Spelling spelling) {
        String day = part(yearMonthDay(spelling), DateSpellings.REAL_DAY);
        if (type == ValueType.DATE) {
            return "CAST(" + day + " AS DATE)";
        }
        String time = part(text, DateSpellings.TIME);
        String clock = "CAST(" + part(time, "[0-9][0-9:.]+") + " AS TIME)";
        String hoursAhead =
                "CASE WHEN %1$s REGEXP '(?i)[ap]m' THEN IF(%1$s REGEXP '(?i)pm', 12, 0) - IF(HOUR(%2$s) = 12, 12, 0) ELSE 0 END"
                        .formatted(time, clock);
        String local =
                "DATE_ADD(CAST(%s AS DATETIME), INTERVAL IF(LOCATE(':', %s) = 0, 0, TIME_TO_SEC(%s) + 3600 * %s) SECOND)"
                        .formatted(day, text, clock, hoursAhead);
        return type == ValueType.TIMESTAMP
                ? local
                : "IF(" + time + " REGEXP 'Z|UTC|[-+]', " + inSessionZone(local, time) + ", " + local + ")";
    }

    /** Only this function knows the session's zone without reading a setting, and it ends in 2038. */
    private String inSessionZone(String local, String time) {
        String offset = "RPAD(REPLACE(COALESCE(" + part(time, "[-+][0-9:]+") + ", '+00'), ':', ''), 5, '0')";
        String seconds =
                "TIMESTAMPDIFF(SECOND, '1970-01-01', %s) - (CAST(%2$s AS SIGNED) DIV 100 * 60 + CAST(%2$s AS SIGNED) %% 100) * 60"
                        .formatted(local, offset);
        return "FROM_UNIXTIME(NULLIF(NULLIF(LEAST(GREATEST(" + seconds + ", 0), 2147483647), 0), 2147483647))";
    }

    private String yearMonthDay(@Nullable Spelling spelling) {
        String dayFirst = numbers(3, 2, 1);
        String monthFirst = numbers(3, 1, 2);
        String otherwise = DateSpellings.inDoubt(spelling, " ELSE " + dayFirst, " ELSE " + monthFirst, "");
        String month =
                "(LOCATE(LOWER(" + part(text, "[A-Za-z]{3}") + "), 'janfebmaraprmayjunjulaugsepoctnovdec') + 2) DIV 3";
        return "CASE" + when(DateSpellings.YEAR_FIRST, numbers(1, 2, 3))
                + when(
                        DateSpellings.YEAR_LAST,
                        "CASE" + when(DateSpellings.SURELY_MONTH_FIRST, monthFirst)
                                + when(DateSpellings.SURELY_DAY_FIRST, dayFirst) + otherwise + " END")
                + when(
                        DateSpellings.COMPACT,
                        "CONCAT_WS('-', LEFT(%1$s, 4), MID(%1$s, 5, 2), RIGHT(%1$s, 2))".formatted(text))
                + when(
                        "(?i)" + DateSpellings.NAMED_MONTH,
                        "CONCAT_WS('-', " + part(text, "[0-9]{4}") + ", " + month + ", " + part(text, "[0-9]+") + ")")
                + " END";
    }

    /** The text's first numbers, in another order. */
    private String numbers(int... positions) {
        return Arrays.stream(positions)
                .mapToObj(position -> "SUBSTRING_INDEX(SUBSTRING_INDEX(REGEXP_REPLACE(TRIM(" + text
                        + "), '[^0-9]+', '-'), '-', " + position + "), '-', -1)")
                .collect(Collectors.joining(", ", "CONCAT_WS('-', ", ")"));
    }

    /** Where nothing matches, MySQL gives null and MariaDB empty text. */
    private String part(String whole, String wanted) {
        return "NULLIF(REGEXP_SUBSTR(" + whole + ", " + pattern(wanted) + "), '')";
    }

    private String when(String wanted, String result) {
        return " WHEN " + matches(wanted) + " THEN " + result;
    }

    private String matches(String wanted) {
        return "(" + text + " REGEXP " + pattern(wanted) + ")";
    }

    /** MariaDB knows a code point only in braces. */
    private String pattern(String shared) {
        return grammar.textLiteral(shared.replaceAll("\\\\u(\\p{XDigit}{4})", "\\\\x{$1}"));
    }
}
