package dev.plainquery.sql.mending;

import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.Unresolved;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sql.render.SqlRenderer;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Trees;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Spells out an output's alias where this database does not know it yet: in {@code HAVING}, or inside a sort key. */
final class OutputAliases implements Pass {
    private static final int MOST_USES = 20;

    @Override
    public void propose(ResolvedQuery resolved, Edits edits) {
        Set<Node> unknown = Collections.newSetFromMap(new IdentityHashMap<>());
        resolved.unresolved().stream()
                .filter(problem -> problem.kind() == Unresolved.Kind.COLUMN
                        && problem.name().size() == 1)
                .forEach(problem -> unknown.add(problem.node()));
        if (unknown.isEmpty() || unknown.size() > MOST_USES) {
            return;
        }
        for (SqlQuery query : Trees.find(resolved.query(), SqlQuery.class)) {
            if (query.body() instanceof Select select) {
                Stream.<Node>concat(Stream.ofNullable(select.having()), query.orderBy().stream())
                        .flatMap(clause -> Trees.findOutsideSubqueries(clause, ColumnReference.class).stream())
                        .filter(unknown::contains)
                        .forEach(use -> aliased(use.name(), select)
                                .ifPresent(meant -> edits.replace(
                                        use,
                                        copy(meant, resolved.grammar()),
                                        Fix.Kind.DIALECT,
                                        use.name().spelling())));
            }
        }
    }

    private static Optional<Expression> aliased(Name name, Select select) {
        return Likeness.only(select.items().stream()
                .filter(item -> name.equals(item.alias()))
                .map(SelectItem::expression)
                .toList());
    }

    /** By way of text, so that no node stands in two places. */
    private static Expression copy(Expression expression, Grammar grammar) {
        return new SqlParser(grammar).template(new SqlRenderer(grammar).render(expression));
    }
}
