package dev.plainquery.sql.mending;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.mending.Likeness.Candidate;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.names.TableNames;
import dev.plainquery.sql.names.Unresolved;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.CommonTable;
import dev.plainquery.sql.tree.Relation.TableReference;
import dev.plainquery.sql.tree.Trees;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Mends a table's name: its case, spacing, number or schema, or a slip in it. */
final class WrongTables implements Pass {
    private static final int MOST_NAMES = 20;
    private static final Set<String> DEFAULT_SCHEMAS = DataFiles.words(WrongTables.class, "default-schemas.txt");

    @Override
    public void propose(ResolvedQuery resolved, Edits edits) {
        Map<String, List<TableReference>> byName = resolved.unresolved().stream()
                .filter(problem -> problem.kind() == Unresolved.Kind.TABLE
                        && problem.name().size() <= 2)
                .collect(Collectors.groupingBy(
                        problem -> Name.spell(problem.name()),
                        LinkedHashMap::new,
                        Collectors.mapping(problem -> (TableReference) problem.node(), Collectors.toList())));
        if (byName.isEmpty() || byName.size() > MOST_NAMES) {
            return;
        }
        List<Candidate<List<Name>>> tables = resolved.catalog().tables().stream()
                .map(table -> Candidate.of(
                        TableNames.qualified(table.name()), table.name().name(), ""))
                .toList();
        byName.forEach((written, references) -> meant(references.getFirst(), tables, resolved)
                .ifPresent(meant -> {
                    edits.record(Fix.Kind.TABLE_NAME, written, edits.spell(meant));
                    rename(references, meant, resolved, edits);
                }));
    }

    private static Optional<List<Name>> meant(
            TableReference reference, List<Candidate<List<Name>>> tables, ResolvedQuery resolved) {
        List<Name> written = reference.name();
        Stream<Candidate<List<Name>>> candidates = written.size() == 1
                ? Stream.concat(tables.stream(), commonTablesBeside(reference, resolved))
                : tables.stream()
                        .filter(table ->
                                mayMean(written.getFirst(), table.value().getFirst()));
        List<List<Name>> found = Likeness.best(written.getLast().spelling(), candidates.toList(), Likeness.TYPO);
        Name home = written.size() == 1 ? Name.of(resolved.catalog().defaultSchema()) : written.getFirst();
        boolean namesakes = found.stream()
                .allMatch(name -> name.size() == 2
                        && name.getLast().equals(found.getFirst().getLast()));
        return Likeness.only(found)
                .or(() -> found.stream()
                        .filter(name -> namesakes && name.getFirst().equals(home))
                        .findFirst())
                .map(meant -> written.size() == 1 && meant.getFirst().equals(home) ? List.of(meant.getLast()) : meant)
                .filter(meant -> !meant.equals(written));
    }

    private static Stream<Candidate<List<Name>>> commonTablesBeside(TableReference reference, ResolvedQuery resolved) {
        return Trees.find(resolved.query(), CommonTable.class).stream()
                .filter(table -> Trees.find(table, TableReference.class).stream()
                        .noneMatch(inside -> Trees.same(inside, reference)))
                .map(table -> Candidate.of(List.of(table.name()), table.name().value(), ""));
    }

    /** Any other schema is believed: {@code archive.orders} is not {@code orders}. */
    static boolean mayMean(Name written, Name schema) {
        return written.value().equalsIgnoreCase(schema.value()) || DEFAULT_SCHEMAS.contains(written.lowerCase());
    }

    /** Columns that were qualified with the wrong name follow it. */
    private static void rename(List<TableReference> references, List<Name> meant, ResolvedQuery resolved, Edits edits) {
        references.forEach(reference -> edits.change(reference, rebuilt -> ((TableReference) rebuilt).withName(meant)));
        Set<RowSource> renamed = references.stream()
                .filter(reference -> reference.alias() == null)
                .flatMap(reference -> resolved.source(reference).stream())
                .collect(Collectors.toSet());
        for (Expression use : Trees.find(resolved.query(), Expression.class)) {
            if (use instanceof Star
                    && resolved.wholeRow(use).filter(renamed::contains).isPresent()) {
                edits.change(use, rebuilt -> new Star(List.of(meant.getLast())));
            } else if (use instanceof ColumnReference column
                    && resolved.column(use)
                            .flatMap(ResolvedColumn::source)
                            .filter(renamed::contains)
                            .isPresent()) {
                edits.change(use, rebuilt -> new ColumnReference(List.of(meant.getLast(), column.name())));
            }
        }
    }
}
