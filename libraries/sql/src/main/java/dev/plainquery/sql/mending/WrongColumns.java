package dev.plainquery.sql.mending;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.mending.Likeness.Candidate;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.Unresolved;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Relation.Join;
import dev.plainquery.sql.tree.Trees;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Mends a column's name where just one name in its scope is like it. */
record WrongColumns(Likeness loosest) implements Pass {
    @Override
    public void propose(ResolvedQuery resolved, Edits edits) {
        Map<ResolvedColumn, Candidate<String>> candidates = new HashMap<>();
        for (Unresolved problem : resolved.unresolved()) {
            if (problem.kind() != Unresolved.Kind.COLUMN) {
                continue;
            }
            List<Candidate<String>> inScope = columns(problem)
                    .map(column -> candidates.computeIfAbsent(column, WrongColumns::candidate))
                    .toList();
            Name written = problem.name().getLast();
            Likeness limit = isInAnotherTable(written, resolved.catalog())
                    ? Collections.min(List.of(Likeness.OWNER, loosest))
                    : loosest;
            Likeness.only(Likeness.best(written.spelling(), inScope, limit).stream()
                            .distinct()
                            .toList())
                    .map(Name::of)
                    .filter(meant -> !meant.equals(written))
                    .filter(meant -> !isComparedWith(problem.node(), renamed(problem.node(), written, meant), resolved))
                    .ifPresent(meant -> {
                        edits.record(Fix.Kind.COLUMN_NAME, written.spelling(), edits.spell(List.of(meant)));
                        edits.change(problem.node(), node -> renamed(node, written, meant));
                    });
        }
    }

    /** A column that is set equal to itself joins every row to every other, so there the alias is what is wrong. */
    private static boolean isComparedWith(Node written, Node meant, ResolvedQuery resolved) {
        return Trees.find(resolved.query(), Binary.class).stream()
                .filter(binary -> binary.operator().equals("="))
                .anyMatch(binary -> (Trees.same(binary.left(), written)
                                && binary.right().equals(meant))
                        || (Trees.same(binary.right(), written) && binary.left().equals(meant)));
    }

    /** Then the name may be right, and the table or the join wrong. */
    private static boolean isInAnotherTable(Name name, Catalog catalog) {
        return catalog.tables().stream()
                .flatMap(table -> table.columns().stream())
                .anyMatch(column -> column.name().equalsIgnoreCase(name.value()));
    }

    private static Stream<ResolvedColumn> columns(Unresolved problem) {
        if (!(problem.node() instanceof ColumnReference reference)) {
            return problem.scope().columns().stream();
        }
        return reference.qualifier().isEmpty()
                ? problem.scope().levels().stream().flatMap(level -> level.columns().stream())
                : problem.scope().sourcesNamed(reference.qualifier()).getFirst().columns().stream();
    }

    private static Candidate<String> candidate(ResolvedColumn column) {
        return Candidate.of(
                column.name(),
                column.name(),
                column.table().map(table -> table.name().name()).orElse(""));
    }

    private static Node renamed(Node node, Name written, Name meant) {
        if (node instanceof Join join) {
            List<Name> using = join.using().stream()
                    .map(name -> name.equals(written) ? meant : name)
                    .toList();
            return new Join(
                    join.kind(), join.left(), join.right(), false, null, using, join.usingAlias(), join.alias());
        }
        return new ColumnReference(Stream.concat(((ColumnReference) node).qualifier().stream(), Stream.of(meant))
                .toList());
    }
}
