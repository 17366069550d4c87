package dev.plainquery.sqlgen.planner.plan;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.plan.Condition.Compare;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Expression.Bucket;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Metric;
import dev.plainquery.sqlgen.planner.plan.Expression.Overall;
import dev.plainquery.sqlgen.planner.plan.Expression.PerRow;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Expression.Share;
import dev.plainquery.sqlgen.planner.plan.Plan.Detail;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide.Use;
import dev.plainquery.sqlgen.planner.schema.Schema;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans a request with totals, so that each is taken over its own table's rows and none is multiplied by a join. */
final class TotalsAssembler {
    private final Request request;
    private final Schema schema;
    private final JoinTree joins;
    private final List<Sort> sorts;
    private final List<Expression> totals;

    TotalsAssembler(Request request, Schema schema, JoinTree joins) {
        this.request = request;
        this.schema = schema;
        this.joins = joins;
        this.sorts = Assembler.sorts(request);
        this.totals = Stream.of(
                        request.shown().stream(),
                        sorts.stream().map(Sort::key),
                        request.conditions().stream().flatMap(TotalsAssembler::tested))
                .flatMap(Function.identity())
                .filter(Expression::isTotal)
                .distinct()
                .toList();
    }

    Plan plan() {
        List<Expression> groups = groups();
        if (groups.stream()
                .anyMatch(group -> group instanceof Rows && totals.contains(Aggregate.countOf(group.table())))) {
            throw new Unreadable("Each of them would be counted once.");
        }
        Optional<Plan> acrossGroups = acrossGroups(groups);
        if (acrossGroups.isPresent()) {
            return acrossGroups.get();
        }
        if (groups.isEmpty()
                && (!sorts.isEmpty() || request.conditions().stream().anyMatch(Condition::isOnTotal))) {
            throw new Unreadable("I could not tell what the totals are to be taken for.");
        }
        Optional<TableName> source = source(groups);
        boolean fewestFirst = request.ranking() != null
                && !request.ranking().descending()
                && schema.isZeroForNoRows(request.ranking().key());
        if (groups.stream().anyMatch(Rows.class::isInstance) && (fewestFirst || source.isEmpty())) {
            Optional<Plan> listing = thingByThing(groups);
            if (listing.isPresent()) {
                return listing.get();
            }
        }
        if (source.isEmpty()) {
            return unrelatedTotals(groups);
        }
        UnaryOperator<Expression> over = it -> it.isTotal() ? over(source.get(), it) : it;
        List<Expression> shown =
                Stream.concat(groups.stream(), totals.stream()).map(over).toList();
        List<Sort> order = (sorts.isEmpty() ? usualOrder(groups) : sorts)
                .stream()
                        .map(sort -> new Sort(over.apply(sort.key()), sort.descending()))
                        .toList();
        List<Condition> conditions = Stream.concat(request.conditions().stream(), ranksOnlyValues(groups))
                .map(condition -> condition.mapped(part -> part instanceof Compare compare
                        ? new Compare(over.apply(compare.tested()), compare.operator(), compare.with())
                        : part))
                .toList();
        return new Plan(source.get(), shown, groups, conditions, order, limit(groups), Detail.NAMES, null);
    }

    /** The commonest reason is never "no reason". */
    private Stream<Condition> ranksOnlyValues(List<Expression> groups) {
        return request.ranking() != null
                        && groups.size() == 1
                        && groups.getFirst() instanceof Field field
                        && schema.guide(field).mayBeMissing()
                ? Stream.of(new Condition.Not(new Condition.Missing(field)))
                : Stream.empty();
    }

    /** Things are grouped by their keys, so that two of one name stay two. */
    private List<Expression> groups() {
        List<Expression> things =
                request.shown().stream().filter(it -> !it.isTotal()).toList();
        Set<Expression> groups = new LinkedHashSet<>(request.groups());
        TableName subject = request.ranking() != null && request.ranking().target() != null
                ? request.ranking().target()
                : request.subject();
        boolean ofOtherRows =
                subject != null && totals.stream().allMatch(total -> joins.fansOut(subject, total.table()));
        if (subject != null
                && ofOtherRows
                && (request.ranking() != null || (!groups.containsAll(things) && isMeantAsGroup(things.getFirst())))) {
            groups.add(new Rows(subject));
        }
        for (Expression thing : things) {
            boolean ofGroup = groups.stream()
                    .anyMatch(group -> group.equals(thing)
                            || (schema.identifies(group) && !joins.fansOut(group.table(), thing.table())));
            if (!ofGroup && (isOneRow(thing) || !isMeantAsGroup(thing))) {
                throw new Unreadable("I cannot show single rows and their totals in one answer.");
            }
            groups.add(thing);
        }
        if (sorts.stream()
                .anyMatch(sort -> !sort.key().isTotal()
                        && !groups.contains(sort.key())
                        && !groups.contains(new Rows(sort.key().table())))) {
            throw new Unreadable("Totals can be sorted only by what they are grouped by.");
        }
        sorts.stream().map(Sort::key).filter(key -> !key.isTotal()).forEach(groups::add);
        return List.copyOf(groups);
    }

    /** Whether grouping by it would leave each row that is totalled on its own, or was surely not meant. */
    private boolean isOneRow(Expression thing) {
        boolean own = totals.stream().anyMatch(total -> total.table().equals(thing.table()));
        boolean counted = totals.stream()
                .allMatch(total ->
                        total instanceof Aggregate count && count.reduction().counts());
        boolean number = thing instanceof Field field && schema.guide(field).use() == Use.NUMBER;
        boolean name = schema.identifies(thing);
        return (number && (!counted || !hasCriterion())) || (own && name && (thing instanceof Rows || !counted));
    }

    /** "The countries and their number of authors" groups; "the maximum price and the brand" does not. */
    private boolean isMeantAsGroup(Expression thing) {
        List<Expression> shown = request.shown();
        boolean leads = shown.subList(0, shown.indexOf(thing)).stream().noneMatch(Expression::isTotal);
        return hasCriterion() || (leads && request.groups().isEmpty());
    }

    private boolean hasCriterion() {
        return request.ranking() != null || request.conditions().stream().anyMatch(Condition::isOnTotal);
    }

    /** "The average number of orders per customer", and "how many cities have over 5 shops". */
    private Optional<Plan> acrossGroups(List<Expression> groups) {
        boolean tested = request.conditions().stream().anyMatch(Condition::isOnTotal);
        if (groups.isEmpty()
                && tested
                && request.shown().size() == 1
                && request.shown().getFirst() instanceof Aggregate count
                && count.reduction() == Reduction.COUNT_DISTINCT) {
            return Optional.of(across(Reduction.COUNT, totals.getLast(), List.of(count.argument())));
        }
        List<Aggregate> nested = totals.stream()
                .filter(total ->
                        total instanceof Aggregate outer && outer.argument().isTotal())
                .map(Aggregate.class::cast)
                .toList();
        if (nested.isEmpty()) {
            return Optional.empty();
        }
        if (totals.size() > 1 || groups.size() != 1 || request.groups().isEmpty() || !sorts.isEmpty()) {
            throw new Unreadable(
                    "I can take the " + nested.getFirst().reduction().words()
                            + " of totals only over one grouping, such as \"per month\".");
        }
        return Optional.of(
                across(nested.getFirst().reduction(), nested.getFirst().argument(), groups));
    }

    private Plan across(Reduction reduction, Expression total, List<Expression> groups) {
        return new Plan(
                total.table(), List.of(total), groups, request.conditions(), List.of(), null, Detail.NAMES, reduction);
    }

    /** The parent among the totals' tables if the groups are its own, and otherwise the child. */
    private Optional<TableName> source(List<Expression> groups) {
        List<TableName> tables =
                totals.stream().map(Expression::table).distinct().toList();
        if (tables.size() == 1) {
            return Optional.of(tables.getFirst());
        }
        return tables.stream()
                .filter(parent -> tables.stream().noneMatch(other -> joins.fansOut(other, parent)))
                .filter(parent -> groups.stream().noneMatch(group -> joins.fansOut(parent, group.table())))
                .findFirst()
                .or(() -> tables.stream()
                        .filter(child ->
                                !groups.isEmpty() && tables.stream().noneMatch(other -> joins.fansOut(child, other)))
                        .findFirst());
    }

    /** A child table's total is first taken for each row of the source, and those are then put together. */
    private Expression over(TableName source, Expression total) {
        if (!joins.fansOut(source, total.table())) {
            return total;
        }
        PerRow each = new PerRow(source, total, List.of());
        if (total instanceof Aggregate(Reduction reduction, Expression argument, Condition only, String name)) {
            if (reduction == Reduction.MIN || reduction == Reduction.MAX) {
                return new Aggregate(reduction, each);
            }
            if (reduction == Reduction.SUM || reduction == Reduction.COUNT) {
                return new Aggregate(Reduction.SUM, each);
            }
        }
        if (total instanceof Metric && schema.isZeroForNoRows(total)) {
            return new Aggregate(Reduction.SUM, each);
        }
        throw new Unreadable("Those totals come from different tables; ask for them one at a time.");
    }

    /** One row for each thing, also for those with nothing to count. */
    private Optional<Plan> thingByThing(List<Expression> groups) {
        TableName things = groups.stream()
                .filter(Rows.class::isInstance)
                .reduce((first, last) -> last)
                .orElseThrow()
                .table();
        if (groups.stream().anyMatch(group -> joins.fansOut(things, group.table()))
                || !totals.stream().allMatch(total -> joins.fansOut(things, total.table()) && !(total instanceof Share))
                || request.conditions().stream().anyMatch(Condition::isOnTotal)) {
            return Optional.empty();
        }
        UnaryOperator<Expression> each = it -> it.isTotal() ? new PerRow(things, it, List.of()) : it;
        List<Expression> shown =
                Stream.concat(groups.stream(), totals.stream()).map(each).toList();
        List<Sort> order = sorts.stream()
                .map(sort -> new Sort(each.apply(sort.key()), sort.descending()))
                .toList();
        return Optional.of(
                new Plan(things, shown, List.of(), request.conditions(), order, limit(groups), Detail.NAMES, null));
    }

    private Plan unrelatedTotals(List<Expression> groups) {
        if (!groups.isEmpty() || !request.conditions().isEmpty()) {
            throw new Unreadable("Those totals come from different tables; ask for them one at a time.");
        }
        List<Expression> shown = Stream.concat(
                        Stream.of(totals.getFirst()),
                        totals.stream().skip(1).map(total -> new Overall(total, List.of())))
                .toList();
        return new Plan(totals.getFirst().table(), shown, groups, List.of(), List.of(), null, Detail.NAMES, null);
    }

    /** Groups that were asked for besides the things ranked each get a ranking of their own. */
    private @Nullable Limit limit(List<Expression> groups) {
        Ranking ranking = request.ranking();
        if (ranking == null) {
            return null;
        }
        boolean ranksTheGroups = request.groups().stream()
                        .allMatch(group ->
                                group instanceof Rows rows && rows.table().equals(ranking.target()))
                || request.groups().containsAll(groups);
        return ranking.limit(ranksTheGroups ? List.of() : request.groups());
    }

    /** Time runs forwards and nested groups stay together; otherwise the largest comes first. */
    private List<Sort> usualOrder(List<Expression> groups) {
        List<Expression> asked = request.groups();
        boolean byGroups = asked.size() > 1
                || asked.stream()
                        .anyMatch(group -> group instanceof Bucket
                                || (group instanceof Field field
                                        && (schema.guide(field).isTime()
                                                || schema.guide(field).use() == Use.NUMBER)));
        if (byGroups) {
            return asked.stream().map(group -> new Sort(group, false)).toList();
        }
        return groups.isEmpty() ? List.of() : List.of(new Sort(totals.getFirst(), true));
    }

    private static Stream<Expression> tested(Condition condition) {
        return condition.parts().isEmpty()
                ? condition.subject().stream()
                : condition.parts().stream().flatMap(TotalsAssembler::tested);
    }
}
