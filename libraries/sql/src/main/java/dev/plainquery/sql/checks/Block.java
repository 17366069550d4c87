package dev.plainquery.sql.checks;

import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.GroupingSets;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.QueryBody;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation.Join;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One {@code SELECT}, with the pieces that checks ask for.
 *
 * @param query the query whose body it is, which holds its order and limit
 * @param where the conditions of {@code WHERE} that must all hold
 * @param on those of its joins' {@code ON}
 * @param groupKeys with aliases and positions replaced by what they name
 */
record Block(
        Select select,
        SqlQuery query,
        List<RowSource> sources,
        List<Join> joins,
        List<Expression> where,
        List<Expression> on,
        List<Expression> groupKeys) {

    static List<Block> allIn(ResolvedQuery resolved) {
        IdentityHashMap<QueryBody, SqlQuery> owners = new IdentityHashMap<>();
        List<QueryBody> bodies = Trees.find(resolved.query(), QueryBody.class);
        List<Block> blocks = new ArrayList<>();
        for (QueryBody body : bodies) {
            if (body instanceof SqlQuery query) {
                owners.put(query.body(), query);
            } else if (body instanceof Select select) {
                blocks.add(of(select, owners.getOrDefault(select, SqlQuery.of(select)), resolved));
            }
        }
        return blocks;
    }

    private static Block of(Select select, SqlQuery query, ResolvedQuery resolved) {
        List<Join> joins = select.from().stream()
                .flatMap(relation -> Trees.findOutsideSubqueries(relation, Join.class).stream())
                .toList();
        return new Block(
                select,
                query,
                resolved.sourcesOf(select).stream()
                        .filter(source -> !(source.relation() instanceof Join))
                        .toList(),
                joins,
                Logical.conjuncts(select.where()),
                joins.stream()
                        .flatMap(join -> Logical.conjuncts(join.on()).stream())
                        .toList(),
                select.groupBy().stream()
                        .flatMap(key -> key instanceof GroupingSets
                                ? Trees.findOutsideSubqueries(key, ColumnReference.class).stream()
                                : Stream.of(key))
                        .map(key -> resolved.column(key)
                                .flatMap(ResolvedColumn::expression)
                                .orElse(key))
                        .toList());
    }

    List<Expression> conditions() {
        return Stream.concat(on.stream(), where.stream()).toList();
    }

    /** The conditions of {@code WHERE}, less the one that holds this node. */
    List<Expression> whereWithout(Node node) {
        return where.stream()
                .filter(condition ->
                        Trees.find(condition, Node.class).stream().noneMatch(part -> Trees.same(part, node)))
                .toList();
    }

    /** Its own nodes of a type, those of its {@code ORDER BY} included and those of its subqueries not. */
    <T> List<T> find(Class<T> type) {
        return Stream.<Node>concat(Stream.of(select), query.orderBy().stream())
                .flatMap(node -> Trees.findOutsideSubqueries(node, type).stream())
                .toList();
    }

    /** The name that the select list gives to an expression, or to one that holds it. */
    Optional<String> aliasOf(Expression expression) {
        return select.items().stream()
                .filter(item -> Trees.find(item, Expression.class).contains(expression))
                .flatMap(item -> Stream.ofNullable(item.alias()))
                .map(Name::value)
                .findFirst();
    }
}
