package dev.plainquery.sql.names;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.QueryBody;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.Join;
import dev.plainquery.sql.tree.Trees;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A query and what each of its names means. Nodes are looked up by identity, so ask about the very nodes of
 * {@link #query}, and resolve again after a rewrite.
 */
public final class ResolvedQuery {
    private final SqlQuery query;
    private final Bindings bindings;

    ResolvedQuery(SqlQuery query, Bindings bindings) {
        this.query = query;
        this.bindings = bindings;
    }

    public SqlQuery query() {
        return query;
    }

    /** The view's catalog, which the names were resolved against. */
    public Catalog catalog() {
        return bindings.catalog;
    }

    public Grammar grammar() {
        return bindings.grammar;
    }

    /** Empty in any query that the guard has passed. */
    public List<Unresolved> unresolved() {
        return Collections.unmodifiableList(bindings.unresolved);
    }

    /**
     * What a column reference names. An alias or a position in {@code ORDER BY}, {@code GROUP BY} or {@code DISTINCT ON}
     * names an output. Empty for any other expression.
     */
    public Optional<ResolvedColumn> column(Expression reference) {
        return Optional.ofNullable(bindings.columns.get(reference));
    }

    /** The catalog's column whose value a reference has, through any subqueries that only pass it on. */
    public Optional<Column> storedColumn(Expression reference) {
        return column(reference).flatMap(ResolvedColumn::stored).flatMap(ResolvedColumn::column);
    }

    /** The source that {@code t.*}, or a bare {@code t}, stands for. */
    public Optional<RowSource> wholeRow(Expression reference) {
        return Optional.ofNullable(bindings.wholeRows.get(reference));
    }

    /** The columns that a star in a select list stands for. */
    public List<ResolvedColumn> expansion(Star star) {
        return bindings.expansions.getOrDefault(star, List.of());
    }

    /** The pairs of columns, left and right, that a {@code USING} or {@code NATURAL} join compares. */
    public List<List<ResolvedColumn>> comparedColumns(Join join) {
        return bindings.comparisons.getOrDefault(join, List.of());
    }

    /** Empty for a join with no alias. */
    public Optional<RowSource> source(Relation relation) {
        return Optional.ofNullable(bindings.sourcesByRelation.get(relation));
    }

    /** Every source, at any depth. */
    public List<RowSource> sources() {
        return Collections.unmodifiableList(bindings.sources);
    }

    /** The sources in a select's own {@code FROM} clause, from left to right. */
    public List<RowSource> sourcesOf(Select select) {
        return select.from().stream()
                .flatMap(relation -> Trees.findOutsideSubqueries(relation, Relation.class).stream())
                .flatMap(relation -> source(relation).stream())
                .toList();
    }

    /** The columns that a query or a part of one gives, with stars expanded. */
    public List<ResolvedColumn> outputs(QueryBody body) {
        return bindings.outputs.getOrDefault(body, Columns.NONE).list();
    }

    /** The tables that it reads, each once. */
    public List<Table> tables() {
        Map<TableName, Table> tables = new LinkedHashMap<>();
        bindings.sources.forEach(source -> source.table().ifPresent(table -> tables.putIfAbsent(table.name(), table)));
        return List.copyOf(tables.values());
    }

    /** The columns of a table that it names, joins on, or reads by a star or as a whole row, in the table's order. */
    public List<Column> columnsRead(TableName table) {
        Set<String> read = bindings.columnsRead.getOrDefault(table, Set.of());
        return catalog().table(table).stream()
                .flatMap(found -> found.columns().stream())
                .filter(column -> read.contains(column.name()))
                .toList();
    }
}
