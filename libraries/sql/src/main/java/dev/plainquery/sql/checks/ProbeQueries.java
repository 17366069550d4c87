package dev.plainquery.sql.checks;

import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.IsTest;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.Part.RowLimit;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.DerivedTable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds probes as trees, which each dialect's renderer then spells. */
final class ProbeQueries {
    /** No probe takes in more rows than this before it groups them. */
    static final int SAMPLE = 100_000;

    static final Expression ONE = Literal.number(1);
    static final Expression COUNT = Call.of("count", new Star(List.of()));

    private ProbeQueries() {}

    /** An outer query reads the values by {@link #value}. */
    static SqlQuery select(List<? extends Expression> values, List<Relation> from, List<Expression> conditions) {
        return grouped(values, from, conditions, List.of());
    }

    static SqlQuery grouped(
            List<? extends Expression> values,
            List<Relation> from,
            List<Expression> conditions,
            List<Expression> keys) {
        List<SelectItem> items = IntStream.range(0, values.size())
                .mapToObj(position ->
                        new SelectItem(values.get(position), value(position).name()))
                .toList();
        return SqlQuery.of(Select.of(items, from, Logical.allOf(conditions)).withGroupBy(keys));
    }

    static SqlQuery first(int rows, SqlQuery query) {
        return query.withLimit(RowLimit.of(rows));
    }

    static List<Relation> rowsOf(SqlQuery inner) {
        return List.of(new DerivedTable(false, inner, Alias.of(Name.of("probed"))));
    }

    static ColumnReference value(int position) {
        return ColumnReference.of("probed", "probed_" + position);
    }

    static List<Expression> firstValues(int count) {
        return IntStream.range(0, count)
                .<Expression>mapToObj(ProbeQueries::value)
                .toList();
    }

    static Expression isNull(Expression operand) {
        return new IsTest(operand, false, "NULL");
    }

    static Expression isNotNull(Expression operand) {
        return new IsTest(operand, true, "NULL");
    }

    static List<Expression> plus(List<Expression> expressions, Expression... more) {
        return Stream.concat(expressions.stream(), Arrays.stream(more)).toList();
    }
}
