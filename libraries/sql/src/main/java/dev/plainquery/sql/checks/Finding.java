package dev.plainquery.sql.checks;

import dev.plainquery.catalog.TableName;
import dev.plainquery.events.query.Warning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reason to doubt a query's result.
 *
 * @param fault in an analyst's words, with nothing drawn from the data
 * @param remedy for whoever writes the SQL
 * @param figures what a probe counted, as a sentence; may be empty
 */
public record Finding(
        Warning.Code code,
        String fault,
        String remedy,
        String figures,
        @Nullable Missing missing) {
    /** A value that a column does not hold, and stored ones that may have been meant. */
    public record Missing(TableName table, String value, List<String> near) {}

    Finding(Warning.Code code, String fault, String remedy, String figures) {
        this(code, fault, remedy, figures, null);
    }
}
