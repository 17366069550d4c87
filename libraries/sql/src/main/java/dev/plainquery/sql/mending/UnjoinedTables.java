package dev.plainquery.sql.mending;

import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.names.Unresolved;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.Join;
import dev.plainquery.sql.tree.Relation.TableReference;
import dev.plainquery.sql.tree.Trees;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Joins a table that a column is qualified by and that the query forgot, where one key leads to at most one row of it.
 * The join is an outer one, so that no row is added or lost.
 */
final class UnjoinedTables implements Pass {
    private record Link(TableReference reference, TableName table, Relationship key) {}

    /** One table a round, since the next may be reached through it. */
    @Override
    public void propose(ResolvedQuery resolved, Edits edits) {
        for (Unresolved problem : resolved.unresolved()) {
            if (edits.isEmpty()
                    && problem.kind() == Unresolved.Kind.QUALIFIER
                    && problem.name().size() == 1
                    && problem.node() instanceof ColumnReference column) {
                Likeness.only(resolved.catalog()
                                .tablesNamed(problem.name().getFirst().value()))
                        .filter(table -> table.column(column.name().value()).isPresent())
                        .filter(table -> !resolved.tables().contains(table))
                        .filter(table -> NewTables.fit(List.of(table), resolved))
                        .ifPresent(table -> join(table, problem.scope().sources(), resolved, edits));
            }
        }
    }

    private static void join(Table table, List<RowSource> sources, ResolvedQuery resolved, Edits edits) {
        Link link = onlyLink(table, sources, resolved).orElse(null);
        if (link == null) {
            return;
        }
        JoinChain chain = new JoinChain(Map.of(link.table(), link.reference()));
        Trees.find(resolved.query(), Select.class).stream()
                .filter(select -> resolved.sourcesOf(select).equals(sources))
                .filter(select -> select.from().size() == 1)
                .map(select -> select.from().getFirst())
                .forEach(from -> {
                    NewTables.makeRoomFor(List.of(table), resolved, edits);
                    edits.change(
                            from, rebuilt -> chain.join(Join.Kind.LEFT, (Relation) rebuilt, table.name(), link.key()));
                    edits.record(
                            Fix.Kind.JOIN,
                            edits.spell(from),
                            edits.spell(chain.join(Join.Kind.LEFT, from, table.name(), link.key())));
                });
    }

    private static Optional<Link> onlyLink(Table table, List<RowSource> sources, ResolvedQuery resolved) {
        List<Link> links = sources.stream()
                .flatMap(source -> source.table().stream()
                        .flatMap(read -> resolved.catalog().relationshipsOf(table.name()).stream()
                                .filter(key -> key.other(table.name()).equals(read.name()))
                                .map(key -> new Link((TableReference) source.relation(), read.name(), key))))
                .toList();
        return Likeness.only(links)
                .filter(link -> link.key().to().equals(table.name())
                        || table.isUniqueOn(link.key().fromColumns()));
    }
}
