package dev.plainquery.sql.mending;

import dev.plainquery.catalog.Column;
import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.Unresolved;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.Relation.Join;
import dev.plainquery.sql.tree.Trees;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Qualifies a name that two tables share, where an inner join makes the two columns equal and either would do. */
final class EqualColumns implements Pass {
    @Override
    public void propose(ResolvedQuery resolved, Edits edits) {
        for (Unresolved problem : resolved.unresolved()) {
            if (problem.kind() == Unresolved.Kind.AMBIGUOUS
                    && problem.node() instanceof ColumnReference reference
                    && reference.qualifier().isEmpty()) {
                List<ResolvedColumn> namesakes = problem.scope().levels().stream()
                        .map(level -> level.columnsNamed(reference.name()))
                        .filter(columns -> !columns.isEmpty())
                        .findFirst()
                        .orElse(List.of());
                either(namesakes, resolved)
                        .ifPresent(meant -> edits.replace(
                                reference,
                                meant,
                                Fix.Kind.QUALIFIER,
                                reference.name().spelling()));
            }
        }
    }

    private static Optional<ColumnReference> either(List<ResolvedColumn> namesakes, ResolvedQuery resolved) {
        List<String> types = namesakes.stream()
                .flatMap(column -> column.column().stream())
                .map(Column::databaseType)
                .toList();
        if (namesakes.size() != 2 || types.size() != 2 || !types.getFirst().equals(types.getLast())) {
            return Optional.empty();
        }
        return Trees.find(resolved.query(), Select.class).stream()
                .filter(select -> conditions(select).anyMatch(condition -> equates(condition, namesakes, resolved)))
                .filter(select -> resolved.sourcesOf(select)
                        .contains(namesakes.getFirst().source().orElseThrow()))
                .findFirst()
                .map(select -> preferred(select, namesakes, resolved))
                .map(column -> column.source().orElseThrow().reference(column.name()));
    }

    /** None once an outer join is involved: it keeps rows in which the two differ. */
    private static Stream<Expression> conditions(Select select) {
        List<Join> joins = Trees.findOutsideSubqueries(select, Join.class);
        return joins.stream()
                        .anyMatch(join -> join.kind().keepsLeft() || join.kind().keepsRight())
                ? Stream.empty()
                : Stream.concat(joins.stream().map(Join::on), Stream.of(select.where()))
                        .flatMap(condition -> Logical.conjuncts(condition).stream());
    }

    private static boolean equates(Expression condition, List<ResolvedColumn> pair, ResolvedQuery resolved) {
        return condition instanceof Binary equal
                && equal.operator().equals("=")
                && Stream.of(equal.left(), equal.right())
                        .flatMap(side -> resolved.column(side).stream())
                        .toList()
                        .containsAll(pair);
    }

    /** The one that is already grouped by or shown, so that the grouping stays valid. */
    private static ResolvedColumn preferred(Select select, List<ResolvedColumn> pair, ResolvedQuery resolved) {
        return Stream.concat(select.groupBy().stream(), select.items().stream().map(SelectItem::expression))
                .flatMap(expression -> resolved.column(expression).stream())
                .filter(pair::contains)
                .findFirst()
                .orElse(pair.getFirst());
    }
}
