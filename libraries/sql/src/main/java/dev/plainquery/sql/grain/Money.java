package dev.plainquery.sql.grain;

import dev.plainquery.catalog.Denomination;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.*;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.Trees;
import java.util.List;
import java.util.Optional;

/** A column of a query whose amounts may be in more than one currency. */
public record Money(ResolvedColumn amount, Denomination denomination) {
    /** The money that an expression reads and does not convert. */
    public static Optional<Money> in(Expression expression, ResolvedQuery resolved) {
        List<ResolvedColumn> columns = Trees.findOutsideSubqueries(expression, ColumnReference.class).stream()
                .flatMap(reference -> resolved.column(reference).stream())
                .toList();
        return columns.stream()
                .flatMap(column -> of(column, resolved).stream())
                .findFirst()
                .filter(money -> Trees.find(expression, ColumnReference.class).stream()
                        .flatMap(reference -> resolved.storedColumn(reference).stream())
                        .noneMatch(Denomination::converts));
    }

    public static Optional<Money> of(ResolvedColumn column, ResolvedQuery resolved) {
        return column.stored()
                .flatMap(stored -> Denomination.of(
                        stored.column().orElseThrow(), stored.table().orElseThrow(), resolved.catalog()))
                .map(denomination -> new Money(column, denomination));
    }

    /** Whether a select keeps the rows of one currency only. */
    public static boolean isPinned(Select select, ResolvedQuery resolved) {
        return Logical.conjuncts(select.where()).stream()
                .anyMatch(condition -> condition instanceof Binary(Expression tested, String operator, Literal value)
                        && operator.equals("=")
                        && isCurrency(tested, resolved));
    }

    public static boolean isCurrency(Expression expression, ResolvedQuery resolved) {
        return resolved.storedColumn(expression)
                .filter(column -> Denomination.namesCurrency(column.name()))
                .isPresent();
    }
}
