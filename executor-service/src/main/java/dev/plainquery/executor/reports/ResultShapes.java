package dev.plainquery.executor.reports;

import dev.plainquery.catalog.Denomination;
import dev.plainquery.executor.reports.ResultShape.Grain;
import dev.plainquery.executor.reports.ResultShape.Output;
import dev.plainquery.sql.grain.Aggregates;
import dev.plainquery.sql.grain.Money;
import dev.plainquery.sql.grain.Repetition;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Part.RowLimit;
import dev.plainquery.sql.tree.QueryBody;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the shape of a result off its query. */
public final class ResultShapes {
    private final ResolvedQuery resolved;
    private final Repetition repetition;

    private ResultShapes(ResolvedQuery resolved) {
        this.resolved = resolved;
        this.repetition = new Repetition(resolved);
    }

    public static ResultShape of(ResolvedQuery resolved) {
        return new ResultShapes(resolved).shape();
    }

    private ResultShape shape() {
        SqlQuery query = resolved.query();
        List<ResolvedColumn> columns = resolved.outputs(query.body());
        List<Meaning> meanings = new Meanings(resolved, repetition).of(query);
        List<Output> outputs = IntStream.range(0, Math.min(columns.size(), meanings.size()))
                .mapToObj(index -> new Output(
                        meanings.get(index).role(),
                        columns.get(index)
                                .stored()
                                .flatMap(ResolvedColumn::table)
                                .map(table -> table.name().name())
                                .orElse(null),
                        !query.orderBy().isEmpty()
                                && repetition.isKey(query.orderBy().getFirst().expression(), columns.get(index)),
                        meanings.get(index) != Meaning.COUNT && isInAnyCurrency(columns.get(index), columns)))
                .toList();
        List<QueryBody> layers = new ArrayList<>();
        gather(query, layers);
        boolean cutInside = layers.stream().skip(1).anyMatch(this::cuts);
        return new ResultShape(outputs, grain(layers), cutInside ? 0 : cutAt(query.limit()));
    }

    private boolean isInAnyCurrency(ResolvedColumn output, List<ResolvedColumn> outputs) {
        return output.origin()
                .expression()
                .flatMap(expression -> Money.in(expression, resolved))
                .or(() -> Money.of(output, resolved))
                .filter(money -> money.denomination().knownValues().size() > 1
                        || outputs.stream().anyMatch(other -> Denomination.namesCurrency(other.name())))
                .filter(money -> Trees.find(resolved.query(), Select.class).stream()
                        .noneMatch(select -> Money.isPinned(select, resolved)))
                .isPresent();
    }

    /** The parts of a query whose rows reach the result one for one: down to the first grouping on each way. */
    private void gather(QueryBody body, List<QueryBody> layers) {
        if (layers.stream().anyMatch(layer -> Trees.same(layer, body))) {
            return;
        }
        layers.add(body);
        if (body instanceof SqlQuery query) {
            gather(query.body(), layers);
        } else if (body instanceof Select select && !Aggregates.group(select, resolved.grammar())) {
            resolved.sourcesOf(select).stream()
                    .filter(source -> repetition.isOncePerRow(select, source))
                    .flatMap(source -> source.query().stream())
                    .forEach(query -> gather(query, layers));
        }
    }

    private Grain grain(List<QueryBody> layers) {
        List<Select> selects = layers.stream()
                .filter(Select.class::isInstance)
                .map(Select.class::cast)
                .toList();
        if (selects.stream().anyMatch(Meanings::hasSubtotals)) {
            return Grain.SUBTOTALS;
        }
        return selects.stream().anyMatch(select -> Aggregates.group(select, resolved.grammar()))
                ? Grain.GROUPS
                : Grain.RECORDS;
    }

    /** A condition on a rank is a limit by other means. */
    private boolean cuts(QueryBody layer) {
        if (layer instanceof Select select && select.where() != null) {
            return Trees.findOutsideSubqueries(select.where(), ColumnReference.class).stream()
                    .flatMap(reference ->
                            resolved
                                    .column(reference)
                                    .flatMap(column -> column.origin().expression())
                                    .stream())
                    .anyMatch(expression -> expression instanceof Call call && call.over() != null);
        }
        return layer instanceof SqlQuery query && cutAt(query.limit()) != ResultShape.NEVER_CUT;
    }

    private static long cutAt(@Nullable RowLimit limit) {
        if (limit == null) {
            return ResultShape.NEVER_CUT;
        }
        if (limit.percent() || (limit.offset() != null && !limit.offset().equals(Literal.number(0)))) {
            return 0;
        }
        if (limit.count() == null) {
            return ResultShape.NEVER_CUT;
        }
        return limit.count() instanceof Literal literal && literal.value().matches("[0-9]{1,18}")
                ? Long.parseLong(literal.value())
                : 0;
    }
}
