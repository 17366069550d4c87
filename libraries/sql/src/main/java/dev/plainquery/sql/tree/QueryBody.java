package dev.plainquery.sql.tree;

import dev.plainquery.sql.tree.Expression.Row;
import dev.plainquery.sql.tree.Part.CommonTable;
import dev.plainquery.sql.tree.Part.NamedWindow;
import dev.plainquery.sql.tree.Part.RowLimit;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.Part.SortKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that gives rows. */
public sealed interface QueryBody extends Node {
    /** A whole query or subquery. As a body, it is a query in parentheses with clauses of its own. */
    record SqlQuery(
            boolean recursive,
            List<CommonTable> with,
            QueryBody body,
            List<SortKey> orderBy,
            @Nullable RowLimit limit) implements QueryBody {
        public static SqlQuery of(QueryBody body) {
            return body instanceof SqlQuery query ? query : new SqlQuery(false, List.of(), body, List.of(), null);
        }

        public SqlQuery withCommonTables(List<CommonTable> tables) {
            return new SqlQuery(recursive, tables, body, orderBy, limit);
        }

        public SqlQuery withLimit(@Nullable RowLimit newLimit) {
            return new SqlQuery(recursive, with, body, orderBy, newLimit);
        }
    }

    /** @param distinctGroups {@code GROUP BY DISTINCT} */
    record Select(
            boolean distinct,
            List<Expression> distinctOn,
            List<SelectItem> items,
            List<Relation> from,
            @Nullable Expression where,
            boolean distinctGroups,
            List<Expression> groupBy,
            @Nullable Expression having,
            List<NamedWindow> windows)
            implements QueryBody {
        public static Select of(List<SelectItem> items, List<Relation> from, @Nullable Expression where) {
            return new Select(false, List.of(), items, from, where, false, List.of(), null, List.of());
        }

        public Select withItems(List<SelectItem> newItems) {
            return new Select(distinct, distinctOn, newItems, from, where, distinctGroups, groupBy, having, windows);
        }

        public Select withFrom(List<Relation> newFrom) {
            return new Select(distinct, distinctOn, items, newFrom, where, distinctGroups, groupBy, having, windows);
        }

        public Select withWhere(@Nullable Expression newWhere) {
            return new Select(distinct, distinctOn, items, from, newWhere, distinctGroups, groupBy, having, windows);
        }

        public Select withGroupBy(List<Expression> newGroupBy) {
            return new Select(distinct, distinctOn, items, from, where, distinctGroups, newGroupBy, having, windows);
        }
    }

    /** Two or more operands, combined from the left. */
    record SetOperation(Operator operator, boolean all, List<QueryBody> operands) implements QueryBody {
        public enum Operator {
            UNION,
            INTERSECT,
            EXCEPT
        }
    }

    record Values(List<Row> rows) implements QueryBody {}
}
