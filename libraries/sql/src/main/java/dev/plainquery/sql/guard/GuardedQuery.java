package dev.plainquery.sql.guard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.render.SqlRenderer;
import dev.plainquery.sql.tree.Trees;
import java.util.List;

/** A query that has passed the parser wall. It holds no attribute, so callers who share a view may share it. */
public final class GuardedQuery {
    private final QueryGuard guard;
    private final ResolvedQuery resolved;
    private final ResolvedQuery expanded;
    private final List<Fix> fixes;
    private final String sql;

    GuardedQuery(QueryGuard guard, ResolvedQuery resolved, ResolvedQuery expanded, List<Fix> fixes) {
        this.guard = guard;
        this.resolved = resolved;
        this.expanded = expanded;
        this.fixes = fixes;
        this.sql = new SqlRenderer(expanded.grammar()).render(expanded.query());
    }

    /** To show: it runs as it is in the database's own client, and holds nothing of the caller's policy. */
    public String sql() {
        return sql;
    }

    /** As {@link #sql}, but with virtual tables not expanded: the form to remember, and to show to a model. */
    public String shortSql() {
        return Trees.same(resolved.query(), expanded.query())
                ? sql
                : new SqlRenderer(resolved.grammar()).render(resolved.query());
    }

    /** As written and mended, with virtual tables still standing as tables. */
    public ResolvedQuery resolved() {
        return resolved;
    }

    public List<TableName> tables() {
        return resolved.tables().stream().map(Table::name).toList();
    }

    public List<Fix> fixes() {
        return fixes;
    }

    /** The masked columns that it reads. They are null to this caller, which a count or a filter would not show. */
    public List<String> maskedColumns() {
        return tables().stream()
                .flatMap(table -> resolved.columnsRead(table).stream()
                        .map(Column::name)
                        .filter(column -> guard.view().masks(table, column)))
                .distinct()
                .toList();
    }

    /** Whether the caller's policy keeps back rows of a table that it reads. */
    public boolean filtersRows() {
        return expanded.tables().stream().anyMatch(table -> guard.view().filtersRows(table.name()));
    }

    /**
     * To run, and never to show: names are pinned and the access rules applied. It has no parameters.
     *
     * @throws RejectedSqlException if a row filter needs an attribute that is missing or unfit
     */
    public String executableSql(JsonNode attributes) {
        return guard.executableSql(expanded, attributes);
    }
}
