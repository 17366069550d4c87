package dev.plainquery.sql.mending;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.names.Unresolved;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.Join;
import dev.plainquery.sql.tree.Relation.TableReference;
import dev.plainquery.sql.tree.Trees;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Mends a field that is asked of a document's virtual table and belongs to its items', or the other way round. */
final class WrongDocumentTables implements Pass {
    private record Mistake(ColumnReference written, RowSource asked, Relationship link) {
        TableName owner() {
            return link.other(asked.table().orElseThrow().name());
        }
    }

    @Override
    public void propose(ResolvedQuery resolved, Edits edits) {
        List<Mistake> mistakes = resolved.unresolved().stream()
                .filter(problem -> problem.kind() == Unresolved.Kind.COLUMN)
                .flatMap(problem -> mistake(resolved, problem).stream())
                .toList();
        if (mistakes.isEmpty()) {
            return;
        }
        for (Map.Entry<Select, Node> entry : ItemJoins.selects(resolved.query())) {
            List<RowSource> sources = resolved.sourcesOf(entry.getKey());
            List<Mistake> own = mistakes.stream()
                    .filter(mistake -> sources.contains(mistake.asked()))
                    .toList();
            if (own.stream()
                            .map(mistake -> List.of(mistake.asked(), mistake.link()))
                            .distinct()
                            .count()
                    == 1) {
                mend(resolved, entry.getKey(), own, edits);
            }
        }
    }

    private static Optional<Mistake> mistake(ResolvedQuery resolved, Unresolved problem) {
        if (!(problem.node() instanceof ColumnReference written)) {
            return Optional.empty();
        }
        List<RowSource> asked = written.qualifier().isEmpty()
                ? problem.scope().sources()
                : problem.scope().sourcesNamed(written.qualifier());
        return Likeness.only(asked.stream()
                .flatMap(source -> source.table().stream()
                        .flatMap(table -> resolved.catalog().relationshipsOf(table.name()).stream())
                        .filter(link -> isWithinDocuments(resolved.catalog(), link))
                        .map(link -> new Mistake(written, source, link)))
                .filter(mistake -> resolved.catalog()
                        .table(mistake.owner())
                        .flatMap(owner -> owner.column(written.name().value()))
                        .isPresent())
                .toList());
    }

    private static boolean isWithinDocuments(Catalog catalog, Relationship link) {
        TableName holder = catalog.table(link.to())
                .map(Table::source)
                .map(VirtualSource::base)
                .orElse(link.to());
        return catalog.table(link.from())
                .map(Table::source)
                .filter(source -> source.base().equals(holder))
                .isPresent();
    }

    private static void mend(ResolvedQuery resolved, Select select, List<Mistake> mistakes, Edits edits) {
        Mistake first = mistakes.getFirst();
        Relationship link = first.link();
        List<ColumnReference> written = mistakes.stream().map(Mistake::written).toList();
        boolean oneToOne = resolved.catalog().table(link.from()).orElseThrow().isUniqueOn(link.fromColumns());
        boolean ofItems = first.owner().equals(link.from());
        if (!oneToOne
                && !ofItems
                && written.stream().anyMatch(field -> ItemJoins.isAddedUp(field, select, resolved.grammar()))) {
            return;
        }
        List<RowSource> joined = resolved.sourcesOf(select).stream()
                .filter(source -> source.table()
                        .filter(table -> table.name().equals(first.owner()))
                        .isPresent())
                .toList();
        Name owner = joined.isEmpty()
                ? Name.of(first.owner().name())
                : joined.getFirst().name().orElseThrow();
        if (joined.isEmpty() && (oneToOne || !ofItems || ItemJoins.areSafe(select, written, resolved.grammar()))) {
            edits.change(first.asked().relation(), relation -> join((Relation) relation, first, ofItems));
            qualifyShared(resolved, first, edits);
        } else if (joined.size() != 1) {
            return;
        }
        written.forEach(field -> edits.replace(
                field,
                new ColumnReference(List.of(owner, field.name())),
                Fix.Kind.QUALIFIER,
                Name.spell(field.path())));
    }

    /** A bare name that both tables have would turn ambiguous with the join. */
    private static void qualifyShared(ResolvedQuery resolved, Mistake mistake, Edits edits) {
        Table owner = resolved.catalog().table(mistake.owner()).orElseThrow();
        Trees.find(resolved.query(), ColumnReference.class).stream()
                .filter(reference -> reference.qualifier().isEmpty()
                        && owner.column(reference.name().value()).isPresent()
                        && resolved.column(reference)
                                .flatMap(ResolvedColumn::source)
                                .equals(Optional.of(mistake.asked())))
                .forEach(reference -> edits.change(
                        reference,
                        node -> mistake.asked().reference(reference.name().value())));
    }

    private static Join join(Relation asked, Mistake mistake, boolean ofItems) {
        Relationship link = mistake.link();
        List<String> askedColumns = ofItems ? link.toColumns() : link.fromColumns();
        List<String> ownerColumns = ofItems ? link.fromColumns() : link.toColumns();
        List<Expression> conditions = IntStream.range(0, askedColumns.size())
                .<Expression>mapToObj(index -> new Binary(
                        ColumnReference.of(mistake.owner().name(), ownerColumns.get(index)),
                        "=",
                        mistake.asked().reference(askedColumns.get(index))))
                .toList();
        Relation owner = TableReference.of(
                Name.path(mistake.owner().schema(), mistake.owner().name()), null);
        return Join.of(Join.Kind.INNER, asked, owner, Logical.allOf(conditions));
    }
}
