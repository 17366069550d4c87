package dev.plainquery.sql.checks;

import static dev.plainquery.sql.checks.ProbeQueries.ONE;
import static dev.plainquery.sql.checks.ProbeQueries.first;
import static dev.plainquery.sql.checks.ProbeQueries.select;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.access.View;
import dev.plainquery.sql.definitions.Formula;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sql.render.SqlRenderer;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.CommonTable;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.TableReference;
import dev.plainquery.sql.tree.Trees;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One query under inspection: what its names mean, and the way to the data. For one thread. */
public final class Inspection {
    private static final int MOST_PROBES = 40;

    private final ResolvedQuery resolved;
    private final View view;
    private final Dialect dialect;
    private final ZoneId zone;
    private final Set<Expression> defined;
    private final Probes probes;
    private final List<Block> blocks;
    private int asked;

    /** @param defined the team's own definitions, as {@link Formula#shape}s, which are not the query's fault */
    public Inspection(
            ResolvedQuery resolved, View view, Dialect dialect, ZoneId zone, Set<Expression> defined, Probes probes) {
        this.resolved = resolved;
        this.view = view;
        this.dialect = dialect;
        this.zone = zone;
        this.defined = defined;
        this.probes = probes;
        this.blocks = Block.allIn(resolved);
    }

    ResolvedQuery resolved() {
        return resolved;
    }

    View view() {
        return view;
    }

    ZoneId zone() {
        return zone;
    }

    List<Block> blocks() {
        return blocks;
    }

    Optional<Block> blockOf(SqlQuery query) {
        return blocks.stream()
                .filter(block -> Trees.same(block.select(), query.body()))
                .findFirst();
    }

    boolean isDefined(Expression expression) {
        return !defined.isEmpty() && defined.contains(Formula.shape(expression));
    }

    /** Empty for anything but a column, and for one that is masked: its nulls and values are not the table's. */
    Optional<Field> field(Expression expression) {
        return resolved.column(expression).flatMap(this::field);
    }

    Optional<Field> field(ResolvedColumn column) {
        return Field.of(column)
                .filter(field ->
                        !view.masks(field.table().name(), field.column().name()));
    }

    /** The sources that a node reads, in its subqueries too. */
    Set<RowSource> sourcesIn(Node node) {
        return Trees.find(node, ColumnReference.class).stream()
                .flatMap(reference -> resolved
                        .column(reference)
                        .flatMap(column ->
                                column.source().or(() -> column.origin().source()))
                        .or(() -> resolved.wholeRow(reference))
                        .stream())
                .collect(Collectors.toSet());
    }

    String label(RowSource source) {
        return source.table()
                .map(table -> resolved.catalog().label(table.name()))
                .or(() -> source.commonTable().map(table -> table.name().value()))
                .or(() -> source.name().map(Name::value))
                .orElse("a subquery");
    }

    Expression startOfDay(LocalDate day, Field field) {
        return new SqlParser(dialect.grammar())
                .expression(dialect.phrasing().startOfDay(day, field.column().type(), zone));
    }

    /** Empty when that could not be told. */
    Optional<Boolean> anyRow(List<Relation> from, List<Expression> conditions) {
        return rows(first(1, select(List.of(ONE), from, conditions))).map(rows -> !rows.isEmpty());
    }

    Optional<List<JsonNode>> row(SqlQuery probe) {
        return rows(probe).flatMap(rows -> rows.stream().findFirst());
    }

    /** The probe may hold pieces of the query, and is given the common tables that they read. */
    Optional<List<List<JsonNode>>> rows(SqlQuery probe) {
        if (++asked > MOST_PROBES) {
            return Optional.empty();
        }
        List<CommonTable> needed = new ArrayList<>();
        collect(probe, new ArrayList<>(), needed);
        boolean recursive = !needed.isEmpty()
                && Trees.find(resolved.query(), SqlQuery.class).stream().anyMatch(SqlQuery::recursive);
        return probes.rows(new SqlRenderer(dialect.grammar())
                .render(new SqlQuery(recursive, needed, probe.body(), probe.orderBy(), probe.limit())));
    }

    private void collect(Node node, List<CommonTable> seen, List<CommonTable> needed) {
        seen.addAll(Trees.find(node, CommonTable.class));
        for (TableReference reference : Trees.find(node, TableReference.class)) {
            resolved.source(reference)
                    .flatMap(RowSource::commonTable)
                    .filter(table -> seen.stream().noneMatch(known -> Trees.same(known, table)))
                    .ifPresent(table -> {
                        collect(table, seen, needed);
                        needed.add(table);
                    });
        }
    }
}
