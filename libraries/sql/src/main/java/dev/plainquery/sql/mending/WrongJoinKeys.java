package dev.plainquery.sql.mending;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.names.Unresolved;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Relation.Join;
import dev.plainquery.sql.tree.Trees;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Mends a join that has one end of the only key between two tables, and at its other end a column that does not exist,
 * or a number where the key is text or the reverse.
 */
final class WrongJoinKeys implements Pass {
    @Override
    public void propose(ResolvedQuery resolved, Edits edits) {
        IdentityHashMap<Node, RowSource> lacking = new IdentityHashMap<>();
        for (Unresolved problem : resolved.unresolved()) {
            if (problem.kind() == Unresolved.Kind.COLUMN && problem.node() instanceof ColumnReference reference) {
                Likeness.only(
                                reference.qualifier().isEmpty()
                                        ? List.of()
                                        : problem.scope().sourcesNamed(reference.qualifier()))
                        .ifPresent(source -> lacking.put(reference, source));
            }
        }
        for (Join join : Trees.find(resolved.query(), Join.class)) {
            for (Expression condition : Logical.conjuncts(join.on())) {
                if (condition instanceof Binary equal
                        && equal.operator().equals("=")
                        && equal.left() instanceof ColumnReference left
                        && equal.right() instanceof ColumnReference right) {
                    mend(left, right, lacking.get(left), resolved, edits);
                    mend(right, left, lacking.get(right), resolved, edits);
                }
            }
        }
    }

    private static void mend(
            ColumnReference doubted,
            ColumnReference other,
            @Nullable RowSource lacking,
            ResolvedQuery resolved,
            Edits edits) {
        ResolvedColumn anchor = resolved.column(other).orElse(null);
        if (anchor == null) {
            return;
        }
        Optional.ofNullable(lacking)
                .or(() -> resolved.column(doubted)
                        .filter(column -> clash(column, anchor))
                        .flatMap(ResolvedColumn::source))
                .flatMap(source -> source.table()
                        .flatMap(table -> otherEnd(anchor, table, resolved))
                        .filter(end -> !end.equals(doubted.name().value()))
                        .map(source::reference))
                .ifPresent(meant -> {
                    edits.record(Fix.Kind.COLUMN_NAME, doubted.name().spelling(), edits.spell(List.of(meant.name())));
                    edits.change(doubted, rebuilt -> meant);
                });
    }

    private static boolean clash(ResolvedColumn first, ResolvedColumn second) {
        List<Column> both = Stream.of(first, second)
                .flatMap(column -> column.column().stream())
                .toList();
        return both.stream().anyMatch(column -> column.type().isNumber())
                && both.stream().anyMatch(column -> column.type().isTextual());
    }

    private static Optional<String> otherEnd(ResolvedColumn anchor, Table table, ResolvedQuery resolved) {
        return anchor.table()
                .filter(own -> !own.name().equals(table.name()))
                .flatMap(own -> Likeness.only(resolved.catalog().relationshipsOf(own.name()).stream()
                        .filter(key -> key.other(own.name()).equals(table.name()))
                        .toList()))
                .filter(key -> key.columnsIn(key.other(table.name())).equals(List.of(anchor.name())))
                .map(key -> key.columnsIn(table.name()).getFirst());
    }
}
