package dev.plainquery.sql.mending;

import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.mending.Likeness.Candidate;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.names.Unresolved;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Relation.TableReference;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Mends a qualifier whose every part points at one source: {@code customer.c.id}, {@code c.customer.id}, or
 * {@code customer.id} where the table has an alias.
 */
final class WrongQualifiers implements Pass {
    private static final int LONGEST_ABBREVIATION = 3;

    @Override
    public void propose(ResolvedQuery resolved, Edits edits) {
        for (Unresolved problem : resolved.unresolved()) {
            if (problem.kind() == Unresolved.Kind.QUALIFIER) {
                meant(problem).or(() -> abbreviated(problem)).ifPresent(meant -> {
                    edits.record(Fix.Kind.QUALIFIER, Name.spell(problem.name()), edits.spell(List.of(meant)));
                    edits.change(
                            problem.node(),
                            node -> node instanceof ColumnReference column
                                    ? new ColumnReference(List.of(meant, column.name()))
                                    : new Star(List.of(meant)));
                });
            }
        }
    }

    /** An alias that was never declared, such as {@code p.age} where only {@code pets} has an age. */
    private static Optional<Name> abbreviated(Unresolved problem) {
        if (!(problem.node() instanceof ColumnReference column)
                || problem.name().size() > 1) {
            return Optional.empty();
        }
        String alias = problem.name().getFirst().lowerCase();
        return Likeness.only(problem.scope().columnsNamed(column.name()))
                .filter(found -> alias.length() <= LONGEST_ABBREVIATION
                        && found.table()
                                .filter(table -> Words.fold(table.name().name()).startsWith(alias))
                                .isPresent())
                .flatMap(ResolvedColumn::source)
                .flatMap(RowSource::name);
    }

    private static Optional<Name> meant(Unresolved problem) {
        List<RowSource> found = problem.scope().levels().stream()
                .flatMap(level -> level.sources().stream())
                .filter(source ->
                        problem.name().stream().allMatch(part -> names(part, source) || isSchemaOf(part, source)))
                .filter(source -> problem.name().stream().anyMatch(part -> names(part, source)))
                .toList();
        return Likeness.only(found)
                .flatMap(RowSource::name)
                .filter(name -> problem.scope().sourcesNamed(List.of(name)).equals(found));
    }

    private static boolean names(Name part, RowSource source) {
        List<Candidate<Name>> names = Stream.concat(
                        source.name().stream(),
                        source.relation() instanceof TableReference table
                                ? Stream.of(table.name().getLast())
                                : Stream.empty())
                .map(name -> Candidate.of(name, name.value(), ""))
                .toList();
        return !Likeness.best(part.spelling(), names, Likeness.NUMBER).isEmpty();
    }

    private static boolean isSchemaOf(Name part, RowSource source) {
        return source.table()
                .filter(table -> WrongTables.mayMean(part, Name.of(table.name().schema())))
                .isPresent();
    }
}
