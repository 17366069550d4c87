package dev.plainquery.sql.mending;

import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.Unresolved;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Between;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.InList;
import dev.plainquery.sql.tree.Expression.Like;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Trees;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Reads an unknown name as a string where the column that it is compared with holds that value, or where it is in
 * double quotes and looks like a date or a pattern. Without such evidence it may be a column that is missing, and a
 * string in its place would give a confident empty answer.
 */
final class BareWords implements Pass {
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ T][\\d:.]+)?");

    private final KnownValues values;

    BareWords(KnownValues values) {
        this.values = values;
    }

    @Override
    public void propose(ResolvedQuery resolved, Edits edits) {
        IdentityHashMap<Node, Name> unknown = new IdentityHashMap<>();
        resolved.unresolved().stream()
                .filter(problem -> problem.kind() == Unresolved.Kind.COLUMN
                        && problem.name().size() == 1)
                .forEach(problem -> unknown.put(problem.node(), problem.name().getFirst()));
        if (unknown.isEmpty()) {
            return;
        }
        BiConsumer<Node, Function<Name, Optional<String>>> offer =
                (node, reading) -> Optional.ofNullable(unknown.get(node))
                        .flatMap(reading)
                        .ifPresent(text -> edits.replace(
                                node,
                                Literal.text(text),
                                Fix.Kind.LITERAL,
                                unknown.remove(node).spelling()));
        for (Comparison comparison : Comparison.in(resolved)) {
            offer.accept(comparison.value(), word -> values.spelling(comparison, word.spelling()));
        }
        for (Like like : Trees.find(resolved.query(), Like.class)) {
            offer.accept(like.pattern(), word -> Optional.of(word.spelling()).filter(text -> text.contains("%")));
        }
        for (Expression test : Trees.find(resolved.query(), Expression.class)) {
            List<Node> sides = test instanceof Binary || test instanceof Between || test instanceof InList
                    ? Trees.children(test)
                    : List.of();
            if (sides.stream()
                    .anyMatch(side -> resolved.storedColumn((Expression) side)
                            .filter(column -> column.type().hasDate())
                            .isPresent())) {
                sides.forEach(side ->
                        offer.accept(side, word -> Optional.of(word.spelling()).filter(DATE.asMatchPredicate())));
            }
        }
    }
}
