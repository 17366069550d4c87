package dev.plainquery.sqlgen.planner.plan;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.plan.Condition.Among;
import dev.plainquery.sqlgen.planner.plan.Condition.Any;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.PerRow;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Plan.Detail;
import dev.plainquery.sqlgen.planner.schema.Schema;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Settles how to compute a request: which table's rows are read, what is grouped, and where each condition holds. */
public final class Assembler {
    private final Schema schema;
    private final JoinTree joins;

    public Assembler(Schema schema, JoinTree joins) {
        this.schema = schema;
        this.joins = joins;
    }

    public Plan plan(Request request) {
        Ranking ranking = request.ranking();
        if (ranking != null && ranking.target() != null && selectsOnly(request, ranking, ranking.target())) {
            return plan(withRankingAsCondition(request, ranking, ranking.target()));
        }
        boolean totals = request.hasTotals()
                || request.conditions().stream().anyMatch(Condition::isOnTotal)
                || request.sorts().stream().anyMatch(sort -> sort.key().isTotal());
        Plan plan = totals ? new TotalsAssembler(request, schema, joins).plan() : listing(request);
        return new ConditionPlacer(joins).placed(plan);
    }

    /** Whether a ranking only picks the things that the rest is about: "the orders of the best customer". */
    private boolean selectsOnly(Request request, Ranking ranking, TableName target) {
        if (ranking.bothEnds()) {
            return true;
        }
        boolean totals = request.shown().stream().anyMatch(Expression::isTotal);
        if (totals && !ranking.key().isTotal()) {
            return true;
        }
        return request.shown().stream().filter(it -> !it.isTotal()).anyMatch(it -> joins.fansOut(target, it.table()))
                && (ranking.key().isTotal() || ranking.rows() > 0 || request.subject() != null);
    }

    private Request withRankingAsCondition(Request request, Ranking ranking, TableName target) {
        if (!request.groups().isEmpty() && request.shown().stream().noneMatch(Expression::isTotal)) {
            throw new Unreadable("I cannot rank within groups and list other things as well.");
        }
        TableName listed = request.mainTable();
        TableName measured = ranking.key().table();
        List<Condition> choosing = request.conditions().stream()
                .filter(condition -> ranking.bothEnds()
                        || !joins.onSameSide(target, listed, condition.table())
                        || joins.onSameSide(target, measured, condition.table()))
                .toList();
        List<Condition> ends = (ranking.bothEnds() ? Stream.of(true, false) : Stream.of(ranking.descending()))
                .map(descending -> new Ranking(ranking.key(), descending, ranking.rows(), target, false))
                .map(end -> new Request(
                        target,
                        List.of(new Rows(target)),
                        List.of(),
                        choosing,
                        end,
                        List.of(),
                        Detail.NAMES,
                        request.joins()))
                .<Condition>map(end -> new Among(target, plan(end)))
                .toList();
        List<Condition> conditions = new ArrayList<>(request.conditions());
        conditions.add(ends.size() == 1 ? ends.getFirst() : new Any(ends));
        List<Expression> shown = new ArrayList<>(request.shown());
        if (ranking.bothEnds() && shown.size() == 1) {
            shown.add(ranking.key());
        }
        return new Request(
                request.subject(),
                shown,
                request.groups(),
                conditions,
                null,
                request.sorts(),
                request.detail(),
                request.joins());
    }

    private Plan listing(Request request) {
        Ranking ranking = request.ranking();
        TableName source = request.subject() != null
                ? request.subject()
                : request.shown().getFirst().table();
        List<Expression> shown = new ArrayList<>(request.groups());
        boolean nameless = request.shown().stream()
                .noneMatch(it -> it.table().equals(source)
                        && (it instanceof Rows
                                || (it instanceof Field field
                                        && schema.guide(source).isKnownBy(field.column()))));
        if (request.subject() != null && request.detail() != Detail.DISTINCT && nameless) {
            shown.add(new Rows(source));
        }
        shown.addAll(request.shown());
        if (request.detail() != Detail.DISTINCT) {
            // The reader should see the numbers that the rows were chosen or ordered by.
            Stream.concat(
                            sorts(request).stream().map(Sort::key),
                            request.conditions().stream()
                                    .flatMap(it -> it.subject().stream())
                                    .filter(it ->
                                            it instanceof PerRow && it.table().equals(source)))
                    .forEach(shown::add);
        }
        Limit limit = ranking == null ? null : ranking.limit(request.groups());
        return new Plan(
                source,
                shown.stream().distinct().toList(),
                List.of(),
                request.conditions(),
                sorts(request),
                limit,
                request.detail(),
                null);
    }

    static List<Sort> sorts(Request request) {
        Ranking ranking = request.ranking();
        if (ranking == null) {
            return request.sorts();
        }
        Sort first = new Sort(ranking.key(), ranking.descending());
        if (!request.sorts().stream().allMatch(first::equals)) {
            throw new Unreadable("I cannot rank by one thing and then sort by another.");
        }
        return List.of(first);
    }
}
