package dev.plainquery.sql.mending;

import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.Scope;
import dev.plainquery.sql.names.Unresolved;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Trees;
import java.util.List;

/**
 * Moves a column from the alias that lacks it to the one other source that has it. Not where the first has a column
 * that shares a word with it: {@code customer.name} may be {@code customer.full_name}, and not the product's name.
 */
final class MisplacedColumns implements Pass {
    @Override
    public void propose(ResolvedQuery resolved, Edits edits) {
        for (Unresolved problem : resolved.unresolved()) {
            if (problem.kind() == Unresolved.Kind.COLUMN
                    && problem.node() instanceof ColumnReference reference
                    && !reference.qualifier().isEmpty()
                    && !mayBeItsOwn(reference, problem.scope())) {
                Likeness.only(problem.scope().columnsNamed(reference.name()))
                        .flatMap(column -> column.source().map(source -> source.reference(column.name())))
                        .filter(meant -> !joinsOn(reference, resolved))
                        .ifPresent(meant ->
                                edits.replace(reference, meant, Fix.Kind.QUALIFIER, Name.spell(reference.path())));
            }
        }
    }

    private static boolean mayBeItsOwn(ColumnReference reference, Scope scope) {
        List<String> words = Words.stems(reference.name().spelling());
        return scope.sourcesNamed(reference.qualifier()).getFirst().columns().stream()
                .anyMatch(column -> words.stream()
                        .anyMatch(word -> Words.fold(column.name()).contains(word)));
    }

    /** In a join's condition, the move could compare a table with itself, and pair every row with every other. */
    private static boolean joinsOn(ColumnReference reference, ResolvedQuery resolved) {
        return Trees.find(resolved.query(), Expression.Binary.class).stream()
                .filter(binary -> Trees.same(binary.left(), reference) || Trees.same(binary.right(), reference))
                .anyMatch(binary -> binary.left() instanceof ColumnReference
                        && binary.right() instanceof ColumnReference
                        && binary.operator().equals("="));
    }
}
