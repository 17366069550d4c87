package dev.plainquery.executor.reports;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.words.Excerpt;
import dev.plainquery.catalog.words.Plurals;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How figures and values read in a sentence. */
final class Wording {
    private static final int MOST_EXACT_DECIMALS = 4;
    private static final MathContext SMALL_FIGURE = new MathContext(4);
    private static final int MOST_CHARACTERS = 80;
    private static final Pattern MIDNIGHT = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)T00:00(:00)?Z?");
    private static final Pattern FIRST_OF_MONTH = Pattern.compile("\\d{4}-(0[1-9]|1[0-2])-01");
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMMM uuuu", Locale.ENGLISH);
    private static final Pattern LINE_BREAKS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

    private Wording() {}

    /** Every digit, unless a division left a long tail, and then it says "about". */
    static String number(BigDecimal value) {
        BigDecimal shown = value.scale() > MOST_EXACT_DECIMALS ? value.stripTrailingZeros() : value;
        if (shown.scale() <= MOST_EXACT_DECIMALS) {
            return exact(shown);
        }
        BigDecimal rounded = shown.abs().compareTo(BigDecimal.ONE) < 0
                ? shown.round(SMALL_FIGURE)
                : shown.setScale(2, RoundingMode.HALF_UP);
        return (rounded.compareTo(shown) == 0 ? "" : "about ") + exact(rounded);
    }

    static String exact(BigDecimal value) {
        StringBuilder digits = new StringBuilder(value.abs().toPlainString());
        int point = digits.indexOf(".");
        for (int place = (point < 0 ? digits.length() : point) - 3; place > 0; place -= 3) {
            digits.insert(place, ',');
        }
        return (value.signum() < 0 ? "-" : "") + digits;
    }

    static String counted(int count, String noun) {
        return exact(BigDecimal.valueOf(count)) + " " + (count == 1 ? noun : Plurals.of(noun));
    }

    /** A cell on one line. Years and identifiers get no thousands separator. */
    static String value(Field field, List<JsonNode> row) {
        JsonNode cell = field.in(row);
        if (cell.isNull()) {
            return "(none)";
        }
        if (cell.isNumber()) {
            return field.role().measures()
                    ? number(cell.decimalValue())
                    : cell.decimalValue().toPlainString();
        }
        String text = cell.isTextual() ? cell.textValue() : cell.toString();
        Matcher midnight = MIDNIGHT.matcher(text);
        return midnight.matches() ? midnight.group(1) : line(text);
    }

    /** A cell that names its row. A month comes as its first day, which would read as that one day. */
    static String name(Field field, List<JsonNode> row) {
        if (field.in(row).isNull()) {
            return "no " + field.noun();
        }
        String value = value(field, row);
        return field.phrase().endsWith("month") && FIRST_OF_MONTH.matcher(value).matches()
                ? MONTH.format(LocalDate.parse(value))
                : value;
    }

    static String line(String text) {
        return LINE_BREAKS
                .matcher(Excerpt.of(text, MOST_CHARACTERS))
                .replaceAll(" ")
                .strip();
    }

    static String listed(List<String> items) {
        return items.size() < 2
                ? String.join("", items)
                : String.join(", ", items.subList(0, items.size() - 1)) + " and " + items.getLast();
    }

    static String capitalised(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }
}
