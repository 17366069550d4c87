package dev.plainquery.sqlgen.planner.plan;

import dev.plainquery.catalog.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param rows 0 for the very first and its ties
 * @param target the things that are ranked; null where groups are
 * @param bothEnds whether the last is wanted as well as the first
 */
public record Ranking(
        Expression key,
        boolean descending,
        int rows,
        @Nullable TableName target,
        boolean bothEnds) {
    public Limit limit(List<Expression> within) {
        return new Limit(Math.max(1, rows), rows == 0, within);
    }
}
