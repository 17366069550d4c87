package dev.plainquery.sql.guard;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sql.access.RowFilter;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.Precedence;
import dev.plainquery.sql.names.NameResolver;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.TableNames;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Between;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.InList;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Parameter;
import dev.plainquery.sql.tree.Expression.Quantified;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation.TableReference;
import dev.plainquery.sql.tree.Trees;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;

/** Reads the text of row filters, against the whole catalog: a filter may use what its role cannot see. */
final class RowFilters {
    private final Grammar grammar;
    private final NameResolver resolver;
    private final Harmlessness harmlessness;
    private final Map<TableName, RowFilter> byTable = new ConcurrentHashMap<>();

    RowFilters(Grammar grammar, Catalog whole, Harmlessness harmlessness) {
        this.grammar = grammar;
        this.resolver = new NameResolver(grammar, whole);
        this.harmlessness = harmlessness;
    }

    /** For the one rule that a view has for this table. */
    RowFilter cached(TableName table, String rows) {
        return byTable.computeIfAbsent(table, name -> read(name, rows));
    }

    RowFilter read(TableName table, String rows) {
        Expression condition = new SqlParser(grammar).template(rows);
        harmlessness.require(condition);
        TableReference reference = TableReference.of(TableNames.qualified(table), null);
        ResolvedQuery resolved = resolver.resolveFully(
                SqlQuery.of(Select.of(List.of(SelectItem.of(Literal.number(1))), List.of(reference), condition)));
        BinaryOperator<Node> pins = new PinNames(resolved, harmlessness);
        Node pinned =
                Trees.rewrite(condition, (original, rebuilt) -> qualified(pins.apply(original, rebuilt), resolved));
        return new RowFilter(grammar, reference, (Expression) pinned, comparedColumns(condition, resolved));
    }

    /** If the column were dropped, a bare name would reach out into the asker's query, which could supply its value. */
    private static Node qualified(Node node, ResolvedQuery resolved) {
        if (!(node instanceof ColumnReference reference)
                || !reference.qualifier().isEmpty()) {
            return node;
        }
        return resolved.column(reference)
                .filter(column -> column.kind() == ResolvedColumn.Kind.STORED)
                .flatMap(column -> column.source().<Node>map(source -> source.reference(column.name())))
                .orElse(node);
    }

    /** The column that each parameter is compared with, which says what type its value must have. */
    private static IdentityHashMap<Parameter, Column> comparedColumns(Expression condition, ResolvedQuery resolved) {
        IdentityHashMap<Parameter, Column> columns = new IdentityHashMap<>();
        for (Expression test : Trees.find(condition, Expression.class)) {
            boolean compares = test instanceof InList
                    || test instanceof Between
                    || test instanceof Quantified
                    || (test instanceof Binary binary
                            && resolved.grammar().vocabulary().precedence(binary.operator()) == Precedence.COMPARISON);
            List<Node> sides = compares ? Trees.children(test) : List.of();
            Optional<Column> column = sides.stream()
                    .flatMap(side -> resolved.storedColumn((Expression) side).stream())
                    .findFirst();
            for (Node side : sides) {
                if (side instanceof Parameter parameter) {
                    column.ifPresent(found -> columns.put(parameter, found));
                }
            }
        }
        return columns;
    }
}
