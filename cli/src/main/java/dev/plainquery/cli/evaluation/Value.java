package dev.plainquery.cli.evaluation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.cli.server.Grid;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A cell in the form in which answers are compared: a number, or else a text. */
record Value(@Nullable BigDecimal number, String text) implements Comparable<Value> {

    private static final Pattern MIDNIGHT_OR_UTC =
            Pattern.compile("(?<=^\\d{4}-\\d\\d-\\d\\d)T00:00(:00)?Z?$|(?<=\\d:\\d\\d)Z$");
    private static final BigDecimal RELATIVE_TOLERANCE = new BigDecimal("1e-6");
    private static final BigDecimal MOST_TOLERANCE = new BigDecimal("0.005");
    private static final Comparator<Value> ORDER = Comparator.comparing(
                    Value::number, Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparing(Value::text);

    /** A date equals the timestamp of its midnight, and padding does not count. */
    static Value of(JsonNode cell) {
        if (cell.isNumber()) {
            return new Value(cell.decimalValue(), "");
        }
        return new Value(
                null,
                cell.isTextual()
                        ? "'"
                                + MIDNIGHT_OR_UTC
                                        .matcher(cell.asText().stripTrailing())
                                        .replaceFirst("")
                        : Grid.textOf(cell));
    }

    /** Whole numbers must be equal. A fraction may be rounded to two decimals, or differ as floating point does. */
    boolean standsFor(Value gold) {
        if (number == null || gold.number == null) {
            return equals(gold);
        }
        BigDecimal tolerance = isWhole(number) && isWhole(gold.number)
                ? BigDecimal.ZERO
                : gold.number.abs().multiply(RELATIVE_TOLERANCE).min(MOST_TOLERANCE);
        return number.subtract(gold.number).abs().compareTo(tolerance) <= 0
                || number.compareTo(cents(gold.number)) == 0;
    }

    /** Equal for gold values that a rounded answer cannot tell apart. */
    String key() {
        return number == null ? text : cents(number).toPlainString();
    }

    @Override
    public int compareTo(Value other) {
        return ORDER.compare(this, other);
    }

    private static BigDecimal cents(BigDecimal number) {
        return number.setScale(2, RoundingMode.HALF_UP);
    }

    private static boolean isWhole(BigDecimal number) {
        return number.stripTrailingZeros().scale() <= 0;
    }
}
