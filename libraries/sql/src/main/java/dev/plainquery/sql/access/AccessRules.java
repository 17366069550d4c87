package dev.plainquery.sql.access;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.catalog.access.View;
import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Case;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.Part.When;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation.DerivedTable;
import dev.plainquery.sql.tree.Relation.TableReference;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each reference to a restricted table, at any depth, with a subquery under the same name that holds only
 * the rows and columns that the caller may see.
 */
public final class AccessRules {

    private final ResolvedQuery resolved;
    private final View view;
    private final BinaryOperator<Node> pins;
    private final Function<TableName, Expression> rowFilters;
    private final Map<TableName, Expression> boundFilters = new HashMap<>();
    private final Map<RowSource, List<Expression>> safeConditions;
    private final SubqueryAliases aliases;

    /**
     * @param pins the rewrite that every node of the asker's query gets first
     * @param rowFilters gives a table's filter with the caller's attributes in it
     */
    public AccessRules(
            ResolvedQuery resolved, View view, BinaryOperator<Node> pins, Function<TableName, Expression> rowFilters) {
        this.resolved = resolved;
        this.view = view;
        this.pins = pins;
        this.rowFilters = rowFilters;
        this.safeConditions = new SafeConditions(resolved, view).bySource();
        this.aliases = new SubqueryAliases(resolved, table -> restricts(view, table));
    }

    public static boolean restricts(View view, Table table) {
        TableRule rule = view.rules().get(table.name());
        return rule != null && (rule.rows() != null || rule.withholdsColumns());
    }

    public Node apply() {
        return Trees.rewrite(resolved.query(), (original, rebuilt) -> {
            Node pinned = aliases.requalify(original, pins.apply(original, rebuilt));
            if (!(original instanceof TableReference reference)) {
                return pinned;
            }
            RowSource source = resolved.source(reference).orElseThrow();
            return source.table()
                    .filter(table -> restricts(view, table))
                    .<Node>map(table -> restricted((TableReference) pinned, source, table))
                    .orElse(pinned);
        });
    }

    private DerivedTable restricted(TableReference reference, RowSource source, Table table) {

        List<Expression> conditions = new ArrayList<>();
        boolean filtered = view.filtersRows(table.name());
        if (filtered) {
            conditions.add(boundFilters.computeIfAbsent(table.name(), rowFilters));
            safeConditions
                    .getOrDefault(source, List.of())
                    .forEach(condition -> conditions.add(inside(condition, table)));
        }
        List<Column> shielded = filtered && resolved.grammar().has(Feature.EARLY_EXPRESSIONS)
                ? resolved.columnsRead(table.name())
                : List.of();
        List<SelectItem> items = table.columns().stream()
                .map(column -> item(table, column, shielded.contains(column) ? conditions.getFirst() : null))
                .toList();
        Select select = Select.of(items, List.of(reference.withAlias(null)), Logical.allOf(conditions));
        // Without the fence, the asker's conditions could run on other rows first, and an error would quote them.
        SqlQuery query =
                SqlQuery.of(select).withLimit(filtered ? resolved.grammar().fence() : null);
        return new DerivedTable(false, query, aliases.of(source));
    }

    /**
     * A masked column is null, and keeps its type.
     *
     * @param shield the row filter, where an expression may be computed before it: that then meets null in other rows
     */
    private SelectItem item(Table table, Column column, @Nullable Expression shield) {
        Expression value = own(table, column);
        Expression shown = view.masks(table.name(), column.name()) ? RowFilter.NEVER : shield;
        return shown == null
                ? SelectItem.of(value)
                : new SelectItem(new Case(null, List.of(new When(shown, value)), null), Name.of(column.name()));
    }

    private Expression inside(Expression condition, Table table) {
        return (Expression) Trees.rewrite(
                condition,
                (original, rebuilt) -> original instanceof ColumnReference reference
                        ? own(table, resolved.storedColumn(reference).orElseThrow())
                        : pins.apply(original, rebuilt));
    }

    private static Expression own(Table table, Column column) {
        return ColumnReference.of(table.name().name(), column.name());
    }
}
