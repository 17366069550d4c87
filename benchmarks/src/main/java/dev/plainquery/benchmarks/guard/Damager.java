package dev.plainquery.benchmarks.guard;

import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.render.SqlRenderer;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Relation.TableReference;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Changes one name of a query, chosen at random, as a writer who had it wrong would have: everywhere. */
record Damager(ResolvedQuery resolved, Random random) {
    Optional<String> table(Function<String, List<Name>> wrongName) {
        return pick(resolved.tables()).map(table -> {
            List<Name> wrong = wrongName.apply(table.name().name());
            return render(node -> switch (node) {
                case TableReference reference
                when resolved.source(reference).flatMap(RowSource::table).equals(Optional.of(table)) ->
                    reference.withName(wrong);
                case ColumnReference column
                when column.qualifier().equals(Name.path(table.name().name()))
                        && stored(column)
                                .flatMap(ResolvedColumn::source)
                                .filter(source -> source.relation().alias() == null)
                                .isPresent() -> new ColumnReference(List.of(wrong.getLast(), column.name()));
                default -> node;
            });
        });
    }

    Optional<String> column(Function<ResolvedColumn, String> wrongName) {
        return pick(references()
                        .flatMap(reference -> stored(reference).stream())
                        .toList())
                .map(column -> {
                    Name wrong = Name.of(wrongName.apply(column));
                    return render(node -> node instanceof ColumnReference reference
                                    && stored(reference).equals(Optional.of(column))
                            ? new ColumnReference(Stream.concat(reference.qualifier().stream(), Stream.of(wrong))
                                    .toList())
                            : node);
                });
    }

    /** Of one reference through an alias; the function gets the alias and the table's name. */
    Optional<String> qualifier(BiFunction<String, String, List<Name>> wrongQualifier) {
        List<ColumnReference> aliased = references()
                .filter(reference -> !reference.qualifier().isEmpty())
                .filter(reference -> stored(reference)
                        .flatMap(ResolvedColumn::source)
                        .filter(source -> source.relation().alias() != null)
                        .isPresent())
                .toList();
        return pick(aliased).map(reference -> {
            String table = stored(reference)
                    .flatMap(ResolvedColumn::table)
                    .orElseThrow()
                    .name()
                    .name();
            List<Name> path = new ArrayList<>(
                    wrongQualifier.apply(reference.qualifier().getLast().value(), table));
            path.add(reference.name());
            return render(node -> Trees.same(node, reference) ? new ColumnReference(path) : node);
        });
    }

    String anyColumnName() {
        return pick(pick(resolved.catalog().tables()).orElseThrow().columns())
                .orElseThrow()
                .name();
    }

    Name anySourceName() {
        return pick(resolved.sources().stream()
                        .flatMap(source -> source.name().stream())
                        .toList())
                .orElseThrow();
    }

    private Stream<ColumnReference> references() {
        return Trees.find(resolved.query(), ColumnReference.class).stream();
    }

    private Optional<ResolvedColumn> stored(ColumnReference reference) {
        return resolved.column(reference).filter(column -> column.kind() == ResolvedColumn.Kind.STORED);
    }

    private String render(UnaryOperator<Node> change) {
        return new SqlRenderer(resolved.grammar()).render(Trees.rewrite(resolved.query(), change));
    }

    private <T> Optional<T> pick(List<T> options) {
        return options.isEmpty() ? Optional.empty() : Optional.of(options.get(random.nextInt(options.size())));
    }
}
