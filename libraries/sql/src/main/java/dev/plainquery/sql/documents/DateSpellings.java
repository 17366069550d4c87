package dev.plainquery.sql.documents;

import dev.plainquery.catalog.VirtualSource.Spelling;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The spellings in which text is read as a date, in the same shared syntax as {@link NumberSpellings}. */
public final class DateSpellings {
    private static final String END = "([T ,]+[0-9]{1,2}:[0-9]{2}.*)? *$";
    private static final String DAY = "[0-9]{1,2}(st|nd|rd|th)?";
    private static final String MONTH =
            "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)\\.?";
    private static final String MINUTES = ":[0-5][0-9](?::[0-5][0-9](?:\\.[0-9]{1,9})?)?";

    /** Groups 1 to 3 are the year, the month and the day. */
    public static final String YEAR_FIRST = "^ *([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})" + END;

    /** Groups 1 to 3 are the year, the month and the day. */
    public static final String COMPACT = "^((?:19|20)[0-9]{2})([01][0-9])([0-3][0-9])$";

    /** Groups 1 and 2 are the day and the month in either order, and group 3 is the year. */
    public static final String YEAR_LAST = "^ *([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4})" + END;

    /** Of {@link #YEAR_LAST} text, that whose second number can only be a day. */
    public static final String SURELY_MONTH_FIRST = "^ *[0-9]+[-/.](1[3-9]|[23][0-9])";

    /** Of the rest, that whose first number can only be a day, or equals the second. */
    public static final String SURELY_DAY_FIRST = "^ *(1[3-9]|[23][0-9]|0?([1-9][0-9]?)[-/.]0?\\2[-/.])";

    /** As in {@code 15 Jan 2025} and {@code January 15th, 2025}, in any letter case. */
    public static final String NAMED_MONTH =
            "^ *(" + DAY + "[- ]" + MONTH + "|" + MONTH + " " + DAY + ")[-, ]+[0-9]{4}" + END;

    /** Of {@code year-month-day} text, that which names a day of the calendar. */
    public static final String REAL_DAY = "^(?:[12][0-9]{3}-(?:(?:0?[1-9]|1[0-2])-(?:0?[1-9]|1[0-9]|2[0-8])"
            + "|(?:0?[13-9]|1[0-2])-(?:29|30)|(?:0?[13578]|1[02])-31)"
            + "|(?:[12][0-9](?:0[48]|[2468][048]|[13579][26])|2[048]00)-0?2-29)$";

    /** Group 1 is a real time of day at the end of the text, with any zone. */
    public static final String TIME = "[T ]((?:(?:0?[1-9]|1[0-2])" + MINUTES + " ?[AaPp][Mm]|(?:[01]?[0-9]|2[0-3])"
            + MINUTES + ")(?: ?(?:Z|UTC|[-+](?:0[0-9]|1[0-4])(?::?[0-5][0-9])?))?) *$";

    private DateSpellings() {}

    /** The reading that a field's spelling chooses for a date whose day and month could be swapped. */
    public static String inDoubt(@Nullable Spelling spelling, String dayFirst, String monthFirst, String undecided) {
        return switch (Objects.requireNonNullElse(spelling, Spelling.UNDECIDED)) {
            case DAY_FIRST, DAY_FIRST_ASSUMED -> dayFirst;
            case MONTH_FIRST, MONTH_FIRST_ASSUMED -> monthFirst;
            case UNDECIDED, DECIMAL_POINT, DECIMAL_COMMA -> undecided;
        };
    }
}
