package dev.plainquery.sql.definitions;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.access.View;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.names.NameResolver;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.names.TableNames;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation.TableReference;
import dev.plainquery.sql.tree.Trees;
import java.util.List;
import java.util.Optional;

/** An expression that the team has written over one table, ready to be put into any query that reads that table. */
public final class Formula {
    private final ResolvedQuery resolved;
    private final Select select;

    private Formula(ResolvedQuery resolved, Select select) {
        this.resolved = resolved;
        this.select = select;
    }

    /** Empty if it no longer fits the tables, or needs something that the view hides or masks. */
    static Optional<Formula> read(String sql, Table table, View view, Grammar grammar) {
        try {
            Select select = Select.of(
                    List.of(SelectItem.of(new SqlParser(grammar).expression(sql))),
                    List.of(TableReference.of(TableNames.qualified(table.name()), null)),
                    null);
            ResolvedQuery resolved = new NameResolver(grammar, view.catalog()).resolveFully(SqlQuery.of(select));
            boolean masked = resolved.tables().stream()
                    .anyMatch(read -> resolved.columnsRead(read.name()).stream()
                            .anyMatch(column -> view.masks(read.name(), column.name())));
            return masked ? Optional.empty() : Optional.of(new Formula(resolved, select));
        } catch (RejectedSqlException unfit) {
            return Optional.empty();
        }
    }

    /** Equal for two expressions that differ only in qualifiers and in the letter case of names. */
    public static Expression shape(Expression expression) {
        return Trees.rewrite(expression, node -> switch (node) {
            case ColumnReference reference ->
                ColumnReference.of(reference.name().lowerCase());
            case Call call -> call.withName(Name.path(call.simpleName()));
            default -> node;
        });
    }

    Expression expression() {
        return select.items().getFirst().expression();
    }

    /** The columns of its own table that a part of it reads. */
    List<Column> columnsIn(Expression part) {
        return Trees.find(part, ColumnReference.class).stream()
                .flatMap(reference -> ownColumn(reference).stream())
                .toList();
    }

    /** A part of it, or the whole, as it reads over one use of its table. */
    Expression over(RowSource source, Expression part) {
        return (Expression) Trees.rewrite(
                part,
                (original, rebuilt) -> original instanceof ColumnReference reference
                        ? ownColumn(reference)
                                .<Node>map(column -> source.reference(nameIn(source, column)))
                                .orElse(rebuilt)
                        : rebuilt);
    }

    /** An alias may have renamed it. */
    private static String nameIn(RowSource source, Column column) {
        return source.columns().stream()
                .filter(candidate -> candidate.column().equals(Optional.of(column)))
                .map(ResolvedColumn::name)
                .findFirst()
                .orElse(column.name());
    }

    private Optional<Column> ownColumn(ColumnReference reference) {
        return resolved.column(reference)
                .filter(column ->
                        column.source().equals(resolved.source(select.from().getFirst())))
                .flatMap(ResolvedColumn::column);
    }
}
