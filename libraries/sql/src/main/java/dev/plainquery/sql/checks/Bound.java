package dev.plainquery.sql.checks;

import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Between;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Trees;
import java.util.Map;
import java.util.stream.Stream;

/** A comparison of something with a value that is the same for every row, turned so that the value is on the right. */
record Bound(Expression subject, String operator, Expression value) {
    private static final Map<String, String> TURNED = Map.of("=", "=", "<", ">", "<=", ">=", ">", "<", ">=", "<=");

    static Stream<Bound> in(Expression condition) {
        Stream<Bound> bounds =
                switch (condition) {
                    case Between between
                    when !between.negated() ->
                        Stream.of(
                                new Bound(between.operand(), ">=", between.low()),
                                new Bound(between.operand(), "<=", between.high()));
                    case Binary binary
                    when TURNED.containsKey(binary.operator()) ->
                        Stream.of(
                                new Bound(binary.left(), binary.operator(), binary.right()),
                                new Bound(binary.right(), TURNED.getOrDefault(binary.operator(), ""), binary.left()));
                    default -> Stream.empty();
                };
        return bounds.filter(bound -> isConstant(bound.value()) && !isConstant(bound.subject()));
    }

    static boolean isConstant(Expression expression) {
        return Trees.find(expression, Node.class).stream()
                .noneMatch(node -> node instanceof ColumnReference || node instanceof SqlQuery || node instanceof Star);
    }

    boolean isLower() {
        return !operator.startsWith("<");
    }

    boolean isUpper() {
        return !operator.startsWith(">");
    }
}
