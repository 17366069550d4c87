package dev.plainquery.executor.reports;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a query's own text and the catalog say about its result, which no look at the rows could tell.
 *
 * @param outputs one for each column; where only the database knows the columns, they differ in number, and nothing is added up
 * @param cutAt the row count from which the query's own limit may have left rows out
 */
public record ResultShape(List<Output> outputs, Grain grain, long cutAt) {
    static final long NEVER_CUT = Long.MAX_VALUE;

    /** What one row stands for. */
    public enum Grain {
        RECORDS,
        GROUPS,
        /** Groups that overlap: some rows hold the totals of others. */
        SUBTOTALS
    }

    /** What a column means if it holds numbers. */
    public enum Role {
        /** An amount whose sum over the rows counts everything once. */
        AMOUNT,
        /** A count that can be added up in the same way. */
        COUNT,
        /** A figure that can be compared but not added up. */
        FIGURE,
        LABEL,
        IDENTIFIER,
        PERIOD;

        boolean addsUp() {
            return this == AMOUNT || this == COUNT;
        }

        boolean measures() {
            return addsUp() || this == FIGURE;
        }
    }

    /**
     * @param table the name of the table that the column is read from as it stands
     * @param sorts whether the rows are ordered by it first
     * @param anyCurrency whether it is money whose currency may differ from row to row
     */
    public record Output(Role role, @Nullable String table, boolean sorts, boolean anyCurrency) {}
}
