package dev.plainquery.sql.names;

import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.names.ResolvedColumn.Kind;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.GroupingSets;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Row;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Trees;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Resolves the names inside expressions. */
final class ReferenceResolver {
    private static final Pattern POSITION = Pattern.compile("[1-9]\\d{0,5}");

    private final Bindings bindings;
    private final QueryResolver queries;

    ReferenceResolver(Bindings bindings, QueryResolver queries) {
        this.bindings = bindings;
        this.queries = queries;
    }

    void resolve(@Nullable Node root, Scope scope) {
        if (root == null) {
            return;
        }
        Trees.walk(root, node -> {
            if (node instanceof SqlQuery query) {
                queries.resolve(query, scope);
                return false;
            }
            if (node instanceof ColumnReference reference) {
                column(reference, scope);
            } else if (node instanceof Star star && !star.qualifier().isEmpty()) {
                source(star, star.qualifier(), scope).ifPresent(source -> bindings.bindWholeRow(star, source));
            }
            return true;
        });
    }

    /** In {@code ORDER BY}, an output's name outranks a column's. */
    void sortKey(Expression key, Scope outputs, Scope scope) {
        // A bare name that fails may have been meant for an output, so those stay in sight for hints and mending.
        Scope wider =
                key instanceof ColumnReference ? scope.inner(List.of(), new Columns(outputs.columns(), false)) : scope;
        output(key, outputs).ifPresentOrElse(output -> bindings.bind(key, output), () -> resolve(key, wider));
    }

    /** In {@code GROUP BY}, a column's name outranks an output's. */
    void groupKey(Expression key, Scope outputs, Scope scope) {
        if (key instanceof GroupingSets sets) {
            sets.items().forEach(item -> groupKey(item, outputs, scope));
        } else if (key instanceof Row row && !row.explicit()) {
            row.items().forEach(item -> groupKey(item, outputs, scope));
        } else if (key instanceof ColumnReference reference
                && !scope.columnsNamed(reference.name()).isEmpty()) {
            resolve(key, scope);
        } else {
            sortKey(key, outputs, scope);
        }
    }

    private static Optional<ResolvedColumn> output(Expression key, Scope outputs) {
        if (key instanceof ColumnReference reference && reference.qualifier().isEmpty()) {
            return outputs.columnsNamed(reference.name()).stream().findFirst();
        }
        if (key instanceof Literal literal
                && literal.kind() == Literal.Kind.NUMBER
                && POSITION.matcher(literal.value()).matches()
                && !outputs.isOpen()) {
            return outputs.columns().stream()
                    .skip(Integer.parseInt(literal.value()) - 1L)
                    .findFirst();
        }
        return Optional.empty();
    }

    Columns expand(Star star, Scope scope) {
        Columns columns = new Columns(scope.columns(), scope.isOpen());
        if (!star.qualifier().isEmpty()) {
            resolve(star, scope);
            RowSource source = bindings.wholeRows.get(star);
            columns = source == null ? Columns.UNKNOWN : new Columns(source.columns(), source.isOpen());
        }
        bindings.markRead(columns.list());
        bindings.expansions.put(star, columns.list());
        return columns;
    }

    private void column(ColumnReference reference, Scope scope) {
        if (reference.qualifier().isEmpty()) {
            unqualified(reference, scope);
            return;
        }
        source(reference, reference.qualifier(), scope).ifPresent(source -> {
            List<ResolvedColumn> found = source.columns().stream()
                    .filter(column -> scope.same(column.name(), reference.name()))
                    .toList();
            bind(reference, found.isEmpty() && source.isOpen() ? assumed(reference, source) : found, scope);
        });
    }

    private void unqualified(ColumnReference reference, Scope scope) {
        boolean open = false;
        for (Scope level : scope.levels()) {
            List<ResolvedColumn> found = level.columnsNamed(reference.name());
            if (!found.isEmpty()) {
                bind(reference, found, scope);
                return;
            }
            open |= level.isOpen();
        }
        List<RowSource> rows =
                bindings.grammar.has(Feature.ROW_VALUES) ? scope.sourcesNamed(reference.path()) : List.of();
        if (rows.size() == 1) {
            bindings.bindWholeRow(reference, rows.getFirst());
        } else {
            bind(reference, open ? assumed(reference, null) : List.of(), scope);
        }
    }

    private static List<ResolvedColumn> assumed(ColumnReference reference, @Nullable RowSource source) {
        String name = reference.name().value();
        return List.of(ResolvedColumn.of(Kind.ASSUMED, name, List.of()).in(source, name));
    }

    private void bind(ColumnReference reference, List<ResolvedColumn> found, Scope scope) {
        List<ResolvedColumn> certain = found.size() == 1
                ? found
                : found.stream().filter(column -> column.kind() != Kind.ASSUMED).toList();
        if (certain.size() == 1) {
            bindings.bind(reference, certain.getFirst());
        } else {
            bindings.fail(
                    found.isEmpty() ? Unresolved.Kind.COLUMN : Unresolved.Kind.AMBIGUOUS,
                    reference,
                    reference.path(),
                    scope);
        }
    }

    private Optional<RowSource> source(Expression reference, List<Name> qualifier, Scope scope) {
        List<RowSource> found = scope.sourcesNamed(qualifier);
        if (found.size() == 1) {
            return Optional.of(found.getFirst());
        }
        bindings.fail(
                found.isEmpty() ? Unresolved.Kind.QUALIFIER : Unresolved.Kind.AMBIGUOUS, reference, qualifier, scope);
        return Optional.empty();
    }
}
