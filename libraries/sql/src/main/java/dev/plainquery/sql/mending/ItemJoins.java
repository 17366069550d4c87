package dev.plainquery.sql.mending;

import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.grain.Aggregates;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.QueryBody;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SetOperation;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Trees;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** When a select over documents may be given their items as rows, without changing what else it computes. */
final class ItemJoins {
    private ItemJoins() {}

    /** @param itemFields the expressions that would read from the items */
    static boolean areSafe(Select select, List<? extends Node> itemFields, Grammar grammar) {
        return select.items().stream().noneMatch(item -> item.expression() instanceof Star)
                && Trees.findOutsideSubqueries(select, Call.class).stream().noneMatch(call -> call.over() != null)
                && Aggregates.of(select, grammar).stream()
                        .filter(Aggregates::feelsRepeats)
                        .allMatch(aggregate -> itemFields.stream().anyMatch(field -> holds(aggregate, field)))
                // A field that is only filtered on asks which documents have such an item, and a join would repeat
                // them.
                && itemFields.stream().anyMatch(field -> select.items().stream().anyMatch(item -> holds(item, field)));
    }

    /** Whether repeating the rows would change an aggregate of this expression. */
    static boolean isAddedUp(Node expression, Select select, Grammar grammar) {
        return Aggregates.of(select, grammar).stream()
                .filter(Aggregates::feelsRepeats)
                .flatMap(aggregate -> aggregate.arguments().stream())
                .anyMatch(argument -> holds(argument, expression));
    }

    static boolean holds(Node outer, Node inner) {
        return Trees.findOutsideSubqueries(outer, Node.class).stream().anyMatch(node -> Trees.same(node, inner));
    }

    /** Each select of a query, with the node that also holds its {@code ORDER BY}, if it has one. */
    static List<Map.Entry<Select, Node>> selects(SqlQuery query) {
        return Trees.find(query, QueryBody.class).stream()
                .<Map.Entry<Select, Node>>flatMap(body -> {
                    if (body instanceof SqlQuery whole && whole.body() instanceof Select select) {
                        return Stream.of(Map.entry(select, whole));
                    }
                    return body instanceof SetOperation operation
                            ? operation.operands().stream()
                                    .filter(Select.class::isInstance)
                                    .map(select -> Map.entry((Select) select, select))
                            : Stream.empty();
                })
                .toList();
    }
}
