package dev.plainquery.sql.names;

import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.names.ResolvedColumn.Kind;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.FieldSelection;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.QueryBody;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SetOperation;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.QueryBody.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Resolves queries, and works out the columns that each gives. */
final class QueryResolver {
    /** Above the parser's nesting, this is reached only by common tables that each read the next. */
    private static final int DEEPEST_DEPENDENCY = 150;

    private final Bindings bindings;
    private final ReferenceResolver references;
    private final RelationResolver relations;
    private int depth;

    /** What a body gives, and the scope in which its {@code ORDER BY} is read. */
    private record Shape(Columns outputs, Scope sortScope) {}

    QueryResolver(Bindings bindings) {
        this.bindings = bindings;
        this.references = new ReferenceResolver(bindings, this);
        this.relations = new RelationResolver(bindings, this, references);
    }

    Columns resolve(SqlQuery query, Scope outer) {
        return body(query, outer, anchor -> {}).outputs();
    }

    private Shape body(QueryBody body, Scope outer, Consumer<Columns> anchor) {
        Shape shape =
                switch (body) {
                    case SqlQuery query -> query(query, outer, anchor);
                    case Select select -> select(select, outer);
                    case SetOperation operation -> operation(operation, outer, anchor);
                    case Values values -> values(values, outer);
                };
        bindings.outputs.put(body, shape.outputs());
        return shape;
    }

    private Shape query(SqlQuery query, Scope outer, Consumer<Columns> anchor) {
        if (++depth > DEEPEST_DEPENDENCY) {
            throw RejectedSqlException.excessive("The query's common tables depend on each other too deeply.");
        }
        Scope scope = query.with().isEmpty() ? outer : declare(query, outer);
        Shape shape = body(query.body(), scope, anchor);
        Scope outputs = outer.inner(List.of(), shape.outputs());
        query.orderBy().forEach(key -> references.sortKey(key.expression(), outputs, shape.sortScope()));
        references.resolve(query.limit(), scope);
        depth--;
        return shape;
    }

    private Scope declare(SqlQuery query, Scope outer) {
        Map<String, CommonTableBinding> visible = new HashMap<>();
        Scope scope = outer.declaring(visible);
        List<CommonTableBinding> declared = query.with().stream()
                .map(table -> new CommonTableBinding(
                        table, anchor -> body(table.query(), scope, anchor).outputs()))
                .toList();
        Consumer<CommonTableBinding> reveal = binding ->
                visible.put(bindings.grammar.nameKey(binding.table().name().value()), binding);
        boolean implicit = bindings.grammar.has(Feature.IMPLICIT_RECURSION);
        if (query.recursive() && !implicit) {
            declared.forEach(reveal);
        }
        for (CommonTableBinding binding : declared) {
            if (implicit) {
                reveal.accept(binding);
            }
            bindings.count(binding.columns().list().size());
            reveal.accept(binding);
        }
        return scope;
    }

    private Shape select(Select select, Scope outer) {
        Scope scope = relations.from(select.from(), outer);
        List<ResolvedColumn> columns = new ArrayList<>();
        boolean open = false;
        for (SelectItem item : select.items()) {
            Columns given = item(item, scope);
            columns.addAll(given.list());
            open |= given.open();
        }
        Columns outputs = new Columns(columns, open);
        Scope outputScope = outer.inner(List.of(), outputs);
        Scope withAliases =
                bindings.grammar.has(Feature.ALIASES_IN_EXPRESSIONS) ? relations.beneath(scope, outputScope) : scope;
        references.resolve(select.where(), scope);
        select.groupBy().forEach(key -> references.groupKey(key, outputScope, withAliases));
        references.resolve(select.having(), withAliases);
        select.windows().forEach(window -> references.resolve(window, scope));
        select.distinctOn().forEach(key -> references.sortKey(key, outputScope, scope));
        return new Shape(outputs, withAliases);
    }

    private Columns item(SelectItem item, Scope scope) {
        Expression expression = item.expression();
        if (expression instanceof Star star) {
            Columns expansion = references.expand(star, scope);
            return new Columns(
                    expansion.list().stream()
                            .map(column -> ResolvedColumn.of(Kind.OUTPUT, column.name(), List.of(column)))
                            .toList(),
                    expansion.open());
        }
        references.resolve(expression, scope);
        if (expression instanceof FieldSelection selection && selection.field() == null) {
            return Columns.UNKNOWN;
        }
        String name = item.alias() == null
                ? bindings.grammar.outputName(expression).orElse("")
                : item.alias().value();
        List<ResolvedColumn> inputs =
                Stream.ofNullable(bindings.columns.get(expression)).toList();
        return new Columns(List.of(ResolvedColumn.output(name, expression, inputs)), false);
    }

    private Shape operation(SetOperation operation, Scope outer, Consumer<Columns> anchor) {
        Columns first = body(operation.operands().getFirst(), outer, anchor).outputs();
        anchor.accept(first);
        List<Columns> operands = new ArrayList<>(List.of(first));
        operation.operands().stream()
                .skip(1)
                .forEach(operand ->
                        operands.add(body(operand, outer, ignored -> {}).outputs()));
        bindings.count(first.list().size() * operands.size());
        List<ResolvedColumn> columns = IntStream.range(0, first.list().size())
                .mapToObj(position -> ResolvedColumn.of(
                        Kind.OUTPUT,
                        first.list().get(position).name(),
                        operands.stream()
                                        .allMatch(operand ->
                                                position < operand.list().size())
                                ? operands.stream()
                                        .map(operand -> operand.list().get(position))
                                        .toList()
                                : List.of()))
                .toList();
        return ownOutputs(new Columns(columns, first.open()), outer);
    }

    private Shape values(Values values, Scope outer) {
        values.rows().forEach(row -> references.resolve(row, outer));
        List<String> names = IntStream.rangeClosed(
                        1, values.rows().getFirst().items().size())
                .mapToObj(position -> "column" + position)
                .toList();
        return ownOutputs(Columns.generated(names), outer);
    }

    private static Shape ownOutputs(Columns outputs, Scope outer) {
        return new Shape(outputs, outer.inner(List.of(), outputs));
    }
}
