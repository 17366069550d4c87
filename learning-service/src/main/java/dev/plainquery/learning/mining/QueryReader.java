package dev.plainquery.learning.mining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.access.View;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.guard.QueryGuard;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.InList;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Trees;
import dev.plainquery.store.lessons.ProblemKind;
import dev.plainquery.store.lessons.Reuse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reads the facts of a query from its resolved tree. */
public final class QueryReader {
    private static final int REMEMBERED_CHARACTERS = 1_000_000;

    /** Many questions are answered by the same query. */
    private static final LoadingCache<View, Cache<String, QueryFacts>> READ = Caffeine.newBuilder()
            .weakKeys()
            .build(view -> Caffeine.newBuilder()
                    .maximumWeight(REMEMBERED_CHARACTERS)
                    .<String, QueryFacts>weigher((sql, facts) -> sql.length())
                    .build());

    private final ResolvedQuery resolved;
    private final SqlQuery query;

    private QueryReader(ResolvedQuery resolved) {
        this.resolved = resolved;
        this.query = resolved.query();
    }

    /** Throws the guard's failure for a query that it would refuse in this view. */
    static QueryFacts read(String sql, Snapshot snapshot, View view) {
        return READ.get(view)
                .get(
                        sql,
                        text -> new QueryReader(QueryGuard.of(snapshot, view)
                                        .check(text, false)
                                        .resolved())
                                .facts());
    }

    /** Whether the guard would pass the query in this view. */
    public static boolean resolves(String sql, Snapshot snapshot, View view) {
        try {
            QueryFacts unused = read(sql, snapshot, view);
            return true;
        } catch (RejectedSqlException refused) {
            return false;
        }
    }

    private QueryFacts facts() {
        Map<TableName, Set<String>> columns = new LinkedHashMap<>();
        resolved.tables()
                .forEach(table -> columns.put(
                        table.name(),
                        resolved.columnsRead(table.name()).stream()
                                .map(Column::name)
                                .collect(Collectors.toSet())));
        return new QueryFacts(columns, measures(), labels(), picks(), problem());
    }

    private Set<QueryFacts.Place> measures() {
        return Trees.find(query, Call.class).stream()
                .filter(call -> isAggregate(call) && !counts(call))
                .flatMap(call -> call.arguments().stream())
                .filter(argument -> hasType(argument, ValueType::isNumber))
                .flatMap(argument -> placeOf(argument).stream())
                .collect(Collectors.toSet());
    }

    private Map<String, QueryFacts.Place> labels() {
        Map<String, QueryFacts.Place> labels = new LinkedHashMap<>();
        for (SelectItem item : Trees.find(query, SelectItem.class)) {

            boolean isFormula = !Trees.find(item, Binary.class).isEmpty()
                    || Trees.find(item, Call.class).stream().anyMatch(QueryReader::counts);
            List<ColumnReference> references = Trees.find(item, ColumnReference.class);
            Name alias = item.alias();
            if (alias != null && !isFormula && references.size() == 1) {
                placeOf(references.getFirst()).ifPresent(place -> labels.put(alias.spelling(), place));
            }
        }
        return labels;
    }

    private List<Reuse.Slot> picks() {
        List<Reuse.Slot> picks = new ArrayList<>();
        for (Binary comparison : Trees.find(query, Binary.class)) {
            if (comparison.operator().equals("=") || comparison.operator().equals("<>")) {
                pick(comparison.left(), comparison.right()).ifPresent(picks::add);
                pick(comparison.right(), comparison.left()).ifPresent(picks::add);
            }
        }
        for (InList list : Trees.find(query, InList.class)) {
            list.items().forEach(item -> pick(list.operand(), item).ifPresent(picks::add));
        }
        return picks;
    }

    private Optional<Reuse.Slot> pick(Expression column, Expression value) {
        return value instanceof Literal literal && literal.isText() && hasType(column, ValueType::isTextual)
                ? placeOf(column).map(place -> new Reuse.Slot(place.table(), place.column(), literal.value()))
                : Optional.empty();
    }

    private ProblemKind problem() {
        List<Expression> groupings = Trees.find(query, Select.class).stream()
                .flatMap(select -> select.groupBy().stream())
                .toList();
        if (query.limit() != null && !query.orderBy().isEmpty()) {
            return ProblemKind.RANKING;
        }
        if (!groupings.isEmpty()) {
            return groupings.stream().anyMatch(this::readsDate) ? ProblemKind.TIME_SERIES : ProblemKind.BREAKDOWN;
        }

        return Trees.findOutsideSubqueries(query, Call.class).stream().anyMatch(this::isAggregate)
                ? ProblemKind.TOTAL
                : ProblemKind.LISTING;
    }

    private boolean isAggregate(Call call) {
        return resolved.grammar().vocabulary().aggregates().contains(call.simpleName());
    }

    /** What is counted is rows, whichever column stands in for them. */
    private static boolean counts(Call call) {
        return call.simpleName().startsWith("count");
    }

    private boolean readsDate(Expression grouping) {
        Expression grouped =
                resolved.column(grouping).flatMap(ResolvedColumn::expression).orElse(grouping);
        return Trees.find(grouped, ColumnReference.class).stream()
                .anyMatch(column -> hasType(column, ValueType::hasDate));
    }

    private boolean hasType(Expression reference, Predicate<ValueType> test) {
        return resolved.storedColumn(reference).map(Column::type).filter(test).isPresent();
    }

    private Optional<QueryFacts.Place> placeOf(Expression reference) {
        return resolved.column(reference)
                .flatMap(ResolvedColumn::stored)
                .flatMap(stored -> stored.table()
                        .flatMap(table ->
                                stored.column().map(column -> new QueryFacts.Place(table.name(), column.name()))));
    }
}
