package dev.plainquery.sql.documents;

import dev.plainquery.catalog.VirtualSource.Spelling;
import org.jspecify.annotations.Nullable;

/**
 * The spellings in which text is read as a number. Inference matches these patterns in Java and queries match them in
 * the database, so they keep to the syntax that both share, and to ASCII.
 */
public final class NumberSpellings {
    /** Longer text is no amount, and could overflow a cast. */
    public static final int MOST_CHARACTERS = 60;

    /** Marks a negative amount, wherever it stands in text that matches. */
    public static final String NEGATIVE = "[-(\\u2212]";

    /** The one currency mark that holds a point. */
    public static final String DOTTED_CURRENCY = "Rs\\.";

    private static final String MARK =
            "([-+() $\\u00A0\\u00A3\\u00A5\\u20A0-\\u20BF\\u2212]|USD|EUR|GBP|INR|JPY|CHF|CAD|AUD|CNY|(US|R)\\$|Rs\\.?)*";

    /** As in {@code $1,200.00}, {@code (45.00)} and {@code 1,20,000}. */
    public static final String DECIMAL_POINT = "^" + MARK
            + "(([0-9]+|[1-9][0-9]{0,2}(,[0-9]{2})*([, '\\u00A0\\u202F][0-9]{3})+)(\\.[0-9]+)?|\\.[0-9]+)" + MARK + "$";

    /** As in {@code 1.200,50 EUR}. */
    public static final String DECIMAL_COMMA =
            "^" + MARK + "([0-9]+|[1-9][0-9]{0,2}([. '\\u00A0\\u202F][0-9]{3})+)(,[0-9]+)?" + MARK + "$";

    /** All the text that both patterns match with different values: {@code 1,200} and {@code 1.200}. */
    public static final String AMBIGUOUS = "^[^0-9]*[1-9][0-9]{0,2}[.,][0-9]{3}[^0-9]*$";

    private NumberSpellings() {}

    /** Orders the branches of a {@code CASE}, of which the first that matches counts, as the field is spelt. */
    public static String inOrder(
            @Nullable Spelling spelling, String byPoint, String byComma, String refusingAmbiguous) {
        if (spelling == Spelling.DECIMAL_COMMA) {
            return byComma + byPoint;
        }
        return (spelling == Spelling.DECIMAL_POINT ? "" : refusingAmbiguous) + byPoint + byComma;
    }
}
