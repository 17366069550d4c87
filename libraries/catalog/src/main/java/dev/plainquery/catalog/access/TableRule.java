package dev.plainquery.catalog.access;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a role may see of one table.
 *
 * @param rows a condition on the table, with {@code :name} for the caller's attributes
 * @param knownColumns the table's columns when the policy was saved
 */
public record TableRule(@Nullable String rows, List<String> hide, List<String> mask, List<String> knownColumns) {
    /** Where some columns are withheld, one that appears later may be as sensitive, so it starts hidden. */
    public boolean hides(String column) {
        return hide.contains(column) || (withholdsColumns() && !knownColumns.contains(column));
    }

    public boolean masks(String column) {
        return mask.contains(column);
    }

    public boolean withholdsColumns() {
        return !hide.isEmpty() || !mask.isEmpty();
    }
}
