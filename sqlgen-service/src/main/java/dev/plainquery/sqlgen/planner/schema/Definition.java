package dev.plainquery.sqlgen.planner.schema;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sql.render.SqlRenderer;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Trees;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A glossary entry's SQL, with its columns qualified so that it means the same when other tables are joined. */
public record Definition(GlossaryEntry entry, TableName table, Kind kind, String sql, boolean additive) {
    private static final Set<String> COMPARISONS =
            Set.of("=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM", "IS NOT DISTINCT FROM");
    private static final List<Class<?>> PREDICATES = List.of(
            Expression.Logical.class,
            Expression.IsTest.class,
            Expression.Between.class,
            Expression.InList.class,
            Expression.InQuery.class,
            Expression.Like.class,
            Expression.Quantified.class,
            Expression.Exists.class);

    public enum Kind {
        METRIC,
        CONDITION,
        FORMULA
    }

    /** Empty if the SQL is not one expression. */
    static Optional<Definition> of(GlossaryEntry entry, String sql, Table table, Grammar grammar) {
        Expression expression;
        try {
            expression = new SqlParser(grammar).expression(sql);
        } catch (RejectedSqlException notAnExpression) {
            return Optional.empty();
        }
        // Names inside a subquery have a scope of their own.
        List<ColumnReference> own = Trees.findOutsideSubqueries(expression, ColumnReference.class);
        Node qualified = Trees.rewrite(
                expression,
                (original, rebuilt) -> own.stream()
                        .filter(reference -> Trees.same(reference, original))
                        .flatMap(reference -> stored(table, reference).stream())
                        .<Node>map(column -> ColumnReference.of(table.name().name(), column.name()))
                        .findFirst()
                        .orElse(rebuilt));
        boolean aggregates = Trees.findOutsideSubqueries(expression, Call.class).stream()
                .anyMatch(call -> grammar.vocabulary().aggregates().contains(call.simpleName()));
        Kind kind = aggregates ? Kind.METRIC : isPredicate(expression, table) ? Kind.CONDITION : Kind.FORMULA;
        return Optional.of(new Definition(
                entry, table.name(), kind, new SqlRenderer(grammar).render(qualified), isAdditive(expression)));
    }

    /** Whether the figures of groups add up to the figure of the whole. */
    private static boolean isAdditive(Expression expression) {
        if (expression instanceof Expression.Binary(Expression left, String operator, Expression right)) {
            return List.of("+", "-").contains(operator) && isAdditive(left) && isAdditive(right);
        }
        return expression instanceof Call call
                && !call.distinct()
                && List.of("sum", "count").contains(call.simpleName());
    }

    private static boolean isPredicate(Expression expression, Table table) {
        return PREDICATES.stream().anyMatch(type -> type.isInstance(expression))
                || (expression instanceof Expression.Binary binary && COMPARISONS.contains(binary.operator()))
                || (expression instanceof Expression.Unary unary
                        && unary.operator().equals("NOT"))
                || (expression instanceof ColumnReference reference
                        && stored(table, reference)
                                .filter(column -> column.type() == ValueType.BOOLEAN)
                                .isPresent());
    }

    private static Optional<Column> stored(Table table, ColumnReference reference) {
        Name name = reference.name();
        return table.columns().stream()
                .filter(column -> column.name().toLowerCase(Locale.ROOT).equals(name.lowerCase()))
                .findFirst();
    }
}
