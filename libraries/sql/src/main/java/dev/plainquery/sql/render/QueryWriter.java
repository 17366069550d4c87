package dev.plainquery.sql.render;

import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.GroupingSets;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Subquery;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.RowLimit;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.QueryBody;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SetOperation;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.QueryBody.Values;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes queries and their clauses. */
final class QueryWriter {
    /** Where rows cannot be skipped without an {@code ORDER BY}, this one asks for no order. */
    private static final Expression ANY_ORDER =
            new Subquery(SqlQuery.of(Select.of(List.of(SelectItem.of(Literal.NULL)), List.of(), null)));

    private final SqlWriter out;

    QueryWriter(SqlWriter out) {
        this.out = out;
    }

    SqlWriter write(QueryBody body) {
        return switch (body) {
            case SqlQuery query -> query(query);
            case Select select -> select(select, null);
            case SetOperation operation -> operation(operation);
            case Values values -> out.add("VALUES ").list(values.rows());
        };
    }

    private SqlWriter query(SqlQuery query) {
        if (!query.with().isEmpty()) {
            boolean recursive = query.recursive() && !out.grammar().has(Feature.IMPLICIT_RECURSION);
            out.add("WITH ").addIf(recursive, "RECURSIVE ").list(query.with()).newLine();
        }
        RowLimit limit = query.limit();
        boolean top = limit != null && out.grammar().has(Feature.TOP);
        if (top && isTop(query) && query.body() instanceof Select select) {
            select(select, limit);
            return clause("ORDER BY ", query.orderBy());
        }
        if (query.body() instanceof SqlQuery inner) {
            out.block(inner);
        } else {
            write(query.body());
        }
        clause("ORDER BY ", query.orderBy());
        if (limit == null) {
            return out;
        }
        if (!top) {
            return out.newLine().node(limit);
        }
        if (query.orderBy().isEmpty()) {
            clause("ORDER BY ", List.of(query.body() instanceof Select ? ANY_ORDER : Literal.number(1)));
        }
        Expression offset = Objects.requireNonNullElse(limit.offset(), Literal.number(0));
        return out.newLine().node(new RowLimit(limit.count(), offset, limit.withTies(), limit.percent()));
    }

    private boolean isTop(SqlQuery query) {
        return out.grammar().has(Feature.TOP)
                && query.limit() != null
                && query.limit().offset() == null
                && query.body() instanceof Select;
    }

    private SqlWriter select(Select select, @Nullable RowLimit top) {
        out.add("SELECT").addIf(select.distinct(), " DISTINCT").optional(" ON (", select.distinctOn(), ")");
        out.optional(" ", top, "").optional(" ", select.items(), "");
        clause("FROM ", select.from());
        condition("WHERE ", select.where());
        if (out.grammar().has(Feature.WITH_ROLLUP)
                && select.groupBy().size() == 1
                && select.groupBy().getFirst() instanceof GroupingSets sets
                && sets.keywords().equals("ROLLUP")) {
            clause("GROUP BY ", sets.items()).add(" WITH ROLLUP");
        } else {
            clause(select.distinctGroups() ? "GROUP BY DISTINCT " : "GROUP BY ", select.groupBy());
        }
        condition("HAVING ", select.having());
        return clause("WINDOW ", select.windows());
    }

    private SqlWriter operation(SetOperation operation) {
        operand(operation.operands().getFirst());
        for (QueryBody operand :
                operation.operands().subList(1, operation.operands().size())) {
            out.newLine()
                    .add(operation.operator().name())
                    .addIf(operation.all(), " ALL")
                    .newLine();
            operand(operand);
        }
        return out;
    }

    private void operand(QueryBody operand) {
        boolean bare =
                switch (operand) {
                    case Select select -> true;
                    case Values values -> true;
                    case SetOperation operation -> false;
                    case SqlQuery query ->
                        isTop(query)
                                && query.with().isEmpty()
                                && query.orderBy().isEmpty();
                };
        if (bare) {
            write(operand);
        } else {
            out.block(operand);
        }
    }

    private SqlWriter clause(String keywords, List<? extends Node> items) {
        return items.isEmpty() ? out : out.newLine().add(keywords).list(items);
    }

    private void condition(String keyword, @Nullable Expression condition) {
        clause(keyword, condition == null ? List.of() : List.of(condition));
    }
}
