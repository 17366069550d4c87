package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.VirtualSource.Spelling;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.documents.DateSpellings;
import dev.plainquery.sql.documents.NumberSpellings;
import org.jspecify.annotations.Nullable;

/**
 * Expressions that read one JSON value as a typed one. Every cast stands behind a pattern that admits only what the
 * cast takes, since PostgreSQL before 16 cannot try one.
 *
 * @param json an expression for the value as binary JSON
 * @param text an expression for it as text
 */
record PostgresFieldReading(String json, String text, Grammar grammar) {
    /** Most amounts in text, which mean the same in every spelling, and so are worth a quicker branch. */
    static final String EASY_NUMBER = "^-?[$]?([0-9]{1,9}|(0|[1-9][0-9]{0,2}(,?[0-9]{3}){0,3})[.][0-9]{1,2})$";

    /** Most dates, and so worth a branch that needs no capturing. */
    private static final String EASY_DATE = "^[12][0-9]{3}-(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])$";

    String as(ValueType type, @Nullable Spelling spelling) {
        if (type.isNumber()) {
            return number(spelling);
        }
        if (type == ValueType.DATE) {
            return date(spelling);
        }
        if (type.hasDate()) {
            return "((" + date(spelling) + ") || ' ' || CASE WHEN strpos(" + text + ", ':') = 0 THEN '' ELSE substring("
                    + text
                    + " FROM " + quoted(DateSpellings.TIME) + ") END)::"
                    + (type == ValueType.TIMESTAMP ? "timestamp" : "timestamptz");
        }
        if (type == ValueType.BOOLEAN) {
            return "CASE WHEN lower(btrim(%1$s)) IN ('true', 'yes', 'y', '1') THEN TRUE WHEN lower(btrim(%1$s)) IN ('false', 'no', 'n', '0') THEN FALSE END"
                    .formatted(text);
        }
        return "nullif(btrim(" + text + "), '')";
    }

    String isPresent() {
        return "btrim(" + text + ") <> ''";
    }

    String isAmbiguousDate() {
        return matches(DateSpellings.YEAR_LAST) + " AND NOT " + matches(DateSpellings.SURELY_MONTH_FIRST) + " AND NOT "
                + matches(DateSpellings.SURELY_DAY_FIRST);
    }

    private String number(@Nullable Spelling spelling) {
        String point = when(NumberSpellings.DECIMAL_POINT, signed(digitsAnd(".")));
        String comma = when(NumberSpellings.DECIMAL_COMMA, signed("replace(" + digitsAnd(",") + ", ',', '.')"));
        String branches = NumberSpellings.inOrder(spelling, point, comma, when(NumberSpellings.AMBIGUOUS, "NULL"));
        return "CASE WHEN jsonb_typeof(" + json + ") = 'number' THEN (" + json + ")::numeric WHEN length(" + text
                + ") > " + NumberSpellings.MOST_CHARACTERS + " THEN NULL"
                + when(EASY_NUMBER, "translate(" + text + ", '$,', '')::numeric") + branches + " END";
    }

    private String digitsAnd(String decimalMark) {
        return "regexp_replace(" + text + ", " + quoted(NumberSpellings.DOTTED_CURRENCY + "|[^0-9" + decimalMark + "]+")
                + ", '', 'g')";
    }

    private String signed(String digits) {
        return digits + "::numeric * CASE WHEN " + matches(NumberSpellings.NEGATIVE) + " THEN -1 ELSE 1 END";
    }

    private String date(@Nullable Spelling spelling) {
        String dayFirst = quoted("\\3-\\2-\\1");
        String monthFirst = quoted("\\3-\\1-\\2");
        String otherwise = DateSpellings.inDoubt(spelling, " ELSE " + dayFirst, " ELSE " + monthFirst, "");
        String order = "CASE" + when(DateSpellings.SURELY_MONTH_FIRST, monthFirst)
                + when(DateSpellings.SURELY_DAY_FIRST, dayFirst) + otherwise + " END";
        String named = ("substring(%1$s FROM '[0-9]{4}') || '-' || ((strpos('janfebmaraprmayjunjulaugsepoctnovdec', "
                        + "lower(substring(%1$s FROM '[A-Za-z]{3}'))) + 2) / 3) || '-' || substring(%1$s FROM '[0-9]+')")
                .formatted(text);
        String yearMonthDay = "CASE" + rearranged(DateSpellings.YEAR_FIRST, quoted("\\1-\\2-\\3"))
                + rearranged(DateSpellings.YEAR_LAST, order)
                + rearranged(DateSpellings.COMPACT, quoted("\\1-\\2-\\3"))
                + " WHEN " + text + " ~* " + quoted(DateSpellings.NAMED_MONTH) + " THEN " + named + " END";
        return "CASE" + when(EASY_DATE, "(" + text + ")::date") + " ELSE substring(" + yearMonthDay + " FROM "
                + quoted(DateSpellings.REAL_DAY) + ")::date END";
    }

    private String rearranged(String pattern, String replacement) {
        return when(pattern, "regexp_replace(" + text + ", " + quoted(pattern) + ", " + replacement + ")");
    }

    private String when(String pattern, String result) {
        return " WHEN " + matches(pattern) + " THEN " + result;
    }

    private String matches(String pattern) {
        return text + " ~ " + quoted(pattern);
    }

    private String quoted(String literal) {
        return grammar.textLiteral(literal);
    }
}
