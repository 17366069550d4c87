package dev.plainquery.sqlgen.planner.plan;

import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.plan.Condition.During;
import dev.plainquery.sqlgen.planner.plan.Condition.Some;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Expression.Bucket;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Product;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Plan.Detail;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide.Use;
import dev.plainquery.sqlgen.planner.schema.Schema;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a question asks for, before it is settled how to compute it. This is what a follow-up edits.
 *
 * @param subject the things that the answer has a row for, if it is about things
 */
public record Request(
        @Nullable TableName subject,
        List<Expression> shown,
        List<Expression> groups,
        List<Condition> conditions,
        @Nullable Ranking ranking,
        List<Sort> sorts,
        Detail detail,
        List<Relationship> joins) {

    public Request withJoins(List<Relationship> newJoins) {
        return new Request(subject, shown, groups, conditions, ranking, sorts, detail, newJoins);
    }

    public boolean hasTotals() {
        return shown.stream().anyMatch(Expression::isTotal)
                || (ranking != null && ranking.key().isTotal());
    }

    /** Whether it is about only some of the rows. */
    public boolean leavesRowsOut() {
        return !conditions.isEmpty() || ranking != null;
    }

    /** What "they" would refer to: the things or values that are listed or counted. */
    public Expression topic() {
        if (subject != null) {
            return new Rows(subject);
        }
        Expression first = Stream.concat(
                        groups.stream(), shown.stream().sorted(Comparator.comparing(Expression::isTotal)))
                .findFirst()
                .orElseThrow();
        if (first instanceof Aggregate total && total.reduction().counts()) {
            return total.argument();
        }
        return first.isTotal() ? new Rows(first.table()) : first;
    }

    public TableName mainTable() {
        return shown.stream()
                .filter(Expression::isTotal)
                .findFirst()
                .orElseGet(this::topic)
                .table();
    }

    /** The tables that it speaks of, the main one first. */
    public List<TableName> tables() {
        Stream<Expression> expressions = Stream.of(
                        shown.stream(),
                        groups.stream(),
                        conditions.stream().flatMap(condition -> condition.subject().stream()),
                        Stream.ofNullable(ranking).map(Ranking::key),
                        sorts.stream().map(Sort::key))
                .flatMap(Function.identity());
        return Stream.of(
                        Stream.of(mainTable()),
                        Stream.ofNullable(subject),
                        expressions.flatMap(Expression::tables),
                        conditions.stream().map(Condition::table))
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    /** Those, and the tables that join them. */
    public List<TableName> allTables() {
        return Stream.concat(tables().stream(), joins.stream().flatMap(key -> Stream.of(key.from(), key.to())))
                .distinct()
                .toList();
    }

    /** The date that it filters or groups by. */
    public Optional<Field> time() {
        return Stream.concat(
                        conditions.stream().flatMap(Request::periodsIn).map(During::tested),
                        Stream.concat(groups.stream(), shown.stream())
                                .filter(Bucket.class::isInstance)
                                .map(bucket -> ((Bucket) bucket).date()))
                .findFirst();
    }

    /** The one number that it shows, whether totalled or not. */
    public Optional<Expression> amount(Schema schema) {
        List<Expression> numbers = shown.stream()
                .map(it -> it instanceof Aggregate total && !total.reduction().counts() ? total.argument() : it)
                .filter(it -> it instanceof Product
                        || (it instanceof Field field && schema.guide(field).use() == Use.NUMBER))
                .distinct()
                .toList();
        return numbers.size() == 1 ? Optional.of(numbers.getFirst()) : Optional.empty();
    }

    /** What "the top 3" of it would be judged by. */
    public Optional<Expression> rankable(Schema schema) {
        return Stream.of(
                        Stream.ofNullable(ranking).map(Ranking::key),
                        sorts.stream().map(Sort::key),
                        shown.stream().filter(Expression::isTotal),
                        amount(schema).stream())
                .flatMap(Function.identity())
                .findFirst();
    }

    private static Stream<During> periodsIn(Condition condition) {
        if (condition instanceof During during) {
            return Stream.of(during);
        }
        return (condition instanceof Some some ? some.conditions() : condition.parts())
                .stream().flatMap(Request::periodsIn);
    }
}
