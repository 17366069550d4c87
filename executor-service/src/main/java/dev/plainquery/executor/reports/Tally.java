package dev.plainquery.executor.reports;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One figure over some rows, computed exactly.
 *
 * @param total null when the figure cannot be added up, or no row has it
 * @param smallest null when no row has the figure
 */
record Tally(
        @Nullable BigDecimal total,
        @Nullable Extreme smallest,
        @Nullable Extreme largest) {
    static final Tally NONE = new Tally(null, null, null);

    /**
     * @param row the first row with this value
     * @param ties how many other rows have it
     */
    record Extreme(BigDecimal value, List<JsonNode> row, int ties) {}

    static Tally of(@Nullable Field figure, List<List<JsonNode>> rows) {
        if (figure == null) {
            return NONE;
        }
        BigDecimal total = BigDecimal.ZERO;
        Extreme smallest = null;
        Extreme largest = null;
        for (List<JsonNode> row : rows) {
            if (figure.in(row).isNumber()) {
                BigDecimal value = figure.in(row).decimalValue();
                total = total.add(value);
                smallest = further(smallest, value, row, -1);
                largest = further(largest, value, row, 1);
            }
        }
        return new Tally(largest != null && figure.role().addsUp() ? total : null, smallest, largest);
    }

    private static Extreme further(@Nullable Extreme known, BigDecimal value, List<JsonNode> row, int direction) {
        if (known == null || value.compareTo(known.value()) == direction) {
            return new Extreme(value, row, 0);
        }
        return value.compareTo(known.value()) == 0 ? new Extreme(known.value(), known.row(), known.ties() + 1) : known;
    }
}
