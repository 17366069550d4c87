package dev.plainquery.sql.mending;

import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.catalog.VirtualSource.Origin;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.documents.Extraction;
import dev.plainquery.sql.documents.JsonOperators;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.FunctionTable;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Mends a JSON field that is read where no document has it, when it lies in just one other place: another column,
 * a nested object, the items or their document. The database would give null for it and no error.
 */
record WrongJsonLevels(JsonOperators operators) implements Pass {
    /** Stands in a path for the elements of an array. No key can be this: JSON in a database holds no null character. */
    private static final String ELEMENTS = "\0";

    /** A JSON value that a select can name, and its path from a row of the real table. */
    private record Holder(Expression reference, RowSource documents, List<String> path) {
        List<String> with(List<String> keys) {
            return Stream.concat(path.stream(), keys.stream()).toList();
        }
    }

    /** @param meant the whole path of the field */
    private record Mistake(Expression written, Holder holder, List<String> meant) {}

    @Override
    public void propose(ResolvedQuery resolved, Edits edits) {
        if (Trees.find(resolved.query(), Expression.class).stream()
                .anyMatch(expression -> operators.extraction(expression).isPresent())) {
            ItemJoins.selects(resolved.query())
                    .forEach(entry -> mend(resolved, entry.getKey(), entry.getValue(), edits));
        }
    }

    private void mend(ResolvedQuery resolved, Select select, Node clauses, Edits edits) {
        List<Mistake> outOfReach = new ArrayList<>();
        for (Mistake mistake : mistakes(resolved, clauses)) {
            Optional<Holder> reached = holders(resolved, select)
                    .filter(holder -> holder.documents().equals(mistake.holder().documents())
                            && reaches(holder.path(), mistake.meant()))
                    .findFirst();
            if (reached.isEmpty()) {
                outOfReach.add(mistake);
            } else if (mistake.holder().path().contains(ELEMENTS)
                    && !mistake.meant().contains(ELEMENTS)
                    && ItemJoins.isAddedUp(mistake.written(), select, resolved.grammar())) {
                throw misplaced(mistake);
            } else {
                redirect(
                        mistake, reached.get().reference(), reached.get().path().size(), edits);
            }
        }
        if (!outOfReach.isEmpty()) {
            unnest(resolved, select, outOfReach, edits);
        }
    }

    private List<Mistake> mistakes(ResolvedQuery resolved, Node clauses) {
        List<Mistake> mistakes = new ArrayList<>();
        Trees.walk(clauses, node -> {
            Optional<Extraction> extraction =
                    node instanceof Expression expression ? operators.extraction(expression) : Optional.empty();
            extraction.ifPresent(read -> locate(resolved, read.holder())
                    .ifPresent(holder -> meant(resolved, holder, read.path())
                            .ifPresent(meant -> mistakes.add(new Mistake((Expression) node, holder, meant)))));
            return extraction.isEmpty() && (Trees.same(node, clauses) || !(node instanceof SqlQuery));
        });
        return mistakes;
    }

    private static Optional<List<String>> meant(ResolvedQuery resolved, Holder holder, List<String> keys) {
        TableName base = holder.documents().table().orElseThrow().name();
        List<List<String>> fields = resolved.catalog().tables().stream()
                .filter(table -> table.source() != null && table.source().base().equals(base))
                .flatMap(WrongJsonLevels::paths)
                .distinct()
                .toList();
        List<String> written = holder.with(keys);
        if (fields.stream().anyMatch(field -> startsWith(field, written) || startsWith(written, field))) {
            return Optional.empty();
        }
        return Likeness.only(fields.stream()
                .filter(field -> startsWith(field.reversed(), keys.reversed()))
                .toList());
    }

    private static Stream<List<String>> paths(Table table) {
        VirtualSource source = Objects.requireNonNull(table.source());
        List<String> steps = source.steps().stream()
                .flatMap(step -> Stream.concat(step.place().names().stream(), Stream.of(ELEMENTS)))
                .toList();
        Stream<List<String>> fields = table.columns().stream()
                .map(column -> source.origin(column.name()))
                .filter(origin -> origin.role() == VirtualSource.Role.FIELD)
                .map(Origin::place)
                .flatMap(place -> place.paths().stream()
                        .map(path -> Stream.of(steps.stream(), Stream.ofNullable(place.column()), path.stream())
                                .flatMap(part -> part)
                                .toList()));
        return Stream.concat(
                fields,
                Stream.ofNullable(source.kind()).map(kind -> kind.place().names()));
    }

    private Stream<Holder> holders(ResolvedQuery resolved, Select select) {
        return resolved.sourcesOf(select).stream()
                .flatMap(source -> source.columns().stream()
                        .flatMap(column -> locate(resolved, column, source.reference(column.name())).stream()));
    }

    private Optional<Holder> locate(ResolvedQuery resolved, Expression reference) {
        return resolved.column(reference)
                .or(() -> resolved.wholeRow(reference)
                        .flatMap(source -> source.columns().stream().findFirst()))
                .flatMap(column -> locate(resolved, column, reference));
    }

    private Optional<Holder> locate(ResolvedQuery resolved, ResolvedColumn column, Expression reference) {
        RowSource source = column.source().orElse(null);
        if (source != null && column.column().isPresent()) {
            return Optional.of(new Holder(
                    reference, source, List.of(column.column().orElseThrow().name())));
        }
        if (source == null
                || !(source.relation() instanceof FunctionTable function)
                || source.columns().indexOf(column) != 0) {
            return Optional.empty();
        }
        return operators
                .unnested(function)
                .map(array -> operators.extraction(array).orElse(new Extraction(array, List.of())))
                .flatMap(array -> locate(resolved, array.holder())
                        .map(outer -> new Holder(
                                reference,
                                outer.documents(),
                                Stream.concat(outer.with(array.path()).stream(), Stream.of(ELEMENTS))
                                        .toList())));
    }

    /** Adds the items as rows, where the fields all lie in one array and nothing else would be multiplied. */
    private void unnest(ResolvedQuery resolved, Select select, List<Mistake> mistakes, Edits edits) {
        Mistake first = mistakes.getFirst();
        RowSource documents = first.holder().documents();
        List<String> elements = first.meant().subList(0, first.meant().indexOf(ELEMENTS) + 1);
        Name alias = Name.of("unnested");
        if (elements.isEmpty()
                || !resolved.sourcesOf(select).contains(documents)
                || resolved.sourcesOf(select).stream().anyMatch(source -> source.relation() instanceof FunctionTable)
                || !mistakes.stream()
                        .allMatch(mistake ->
                                mistake.holder().documents().equals(documents) && reaches(elements, mistake.meant()))
                || !ItemJoins.areSafe(
                        select, mistakes.stream().map(Mistake::written).toList(), resolved.grammar())) {
            throw misplaced(first);
        }
        Extraction array =
                new Extraction(documents.reference(elements.getFirst()), elements.subList(1, elements.size() - 1));
        Relation items =
                operators.unnest(array, new Alias(alias, Name.path("element"))).orElseThrow(() -> misplaced(first));
        edits.change(
                select,
                node -> ((Select) node)
                        .withFrom(Stream.concat(((Select) node).from().stream(), Stream.of(items))
                                .toList()));
        mistakes.forEach(
                mistake -> redirect(mistake, ColumnReference.of(alias.value(), "element"), elements.size(), edits));
    }

    private void redirect(Mistake mistake, Expression holder, int reached, Edits edits) {
        Expression meant = operators.redirected(
                mistake.written(),
                new Extraction(
                        holder, mistake.meant().subList(reached, mistake.meant().size())));
        edits.replace(
                mistake.written(),
                meant,
                Fix.Kind.COLUMN_NAME,
                spell(mistake.holder()
                        .with(operators
                                .extraction(mistake.written())
                                .orElseThrow()
                                .path())));
    }

    private static RejectedSqlException misplaced(Mistake mistake) {
        return RejectedSqlException.of(
                SqlErrorKind.UNKNOWN_COLUMN,
                ErrorCode.INVALID_SQL,
                "The JSON field \"" + mistake.meant().getLast() + "\" is not where the query reads it. It lies at "
                        + spell(mistake.meant()) + ".",
                "Read it from there, and keep sums over documents apart from sums over their items.",
                List.of());
    }

    private static boolean reaches(List<String> holder, List<String> field) {
        return startsWith(field, holder)
                && !field.subList(holder.size(), field.size()).contains(ELEMENTS);
    }

    private static boolean startsWith(List<String> path, List<String> start) {
        return path.size() >= start.size() && path.subList(0, start.size()).equals(start);
    }

    private static String spell(List<String> path) {
        return String.join(".", path).replace("." + ELEMENTS, "[]");
    }
}
