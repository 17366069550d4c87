package dev.plainquery.sqlgen.planner.plan;

import dev.plainquery.catalog.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query, in terms of the catalog and of no dialect.
 *
 * @param source the table whose rows are listed or totalled, each once
 * @param acrossGroups if set, the answer is this one figure of the groups' totals, or their count
 */
public record Plan(
        TableName source,
        List<Expression> shown,
        List<Expression> groups,
        List<Condition> conditions,
        List<Sort> sorts,
        @Nullable Limit limit,
        Detail detail,
        @Nullable Reduction acrossGroups) {

    /** How much of each row is shown. */
    public enum Detail {
        /** Equal rows appear once. */
        DISTINCT,
        /** Things appear by their names. */
        NAMES,
        /** Things appear with their plain columns. */
        USUAL,
        /** Things appear with every column. */
        FULL
    }

    public static Plan ofTotal(Expression total, List<Condition> conditions) {
        return new Plan(total.table(), List.of(total), List.of(), conditions, List.of(), null, Detail.NAMES, null);
    }
}
