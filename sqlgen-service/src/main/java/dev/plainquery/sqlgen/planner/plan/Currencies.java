package dev.plainquery.sqlgen.planner.plan;

import dev.plainquery.catalog.Denomination;
import dev.plainquery.sqlgen.planner.plan.Condition.*;
import dev.plainquery.sqlgen.planner.plan.Expression.*;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.schema.Schema;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Keeps amounts of different currencies apart: they can be shown side by side, but not added up or compared. */
public final class Currencies {
    private final Schema schema;
    private final Request request;
    private final Plan plan;

    public Currencies(Schema schema, Request request, Plan plan) {
        this.schema = schema;
        this.request = request;
        this.plan = plan;
    }

    public static boolean isCurrency(Expression expression) {
        return expression instanceof Field field && Denomination.namesCurrency(field.column());
    }

    /** The currencies to choose from, if the request would compare amounts across them. */
    public List<String> toChooseFrom() {
        Stream<Expression> ranked = Stream.ofNullable(request.ranking()).map(Ranking::key);
        Stream<Expression> derived = request.shown().stream()
                .filter(it -> it instanceof Percent || it instanceof Share || plan.acrossGroups() != null);
        return open(Stream.of(ranked, derived, request.conditions().stream().flatMap(Currencies::compared))
                        .flatMap(Function.identity()))
                .map(Denomination::knownValues)
                .orElse(List.of());
    }

    /** The request with its totals taken for each currency, or its amounts listed with theirs; empty if it needs neither. */
    public Optional<Request> apart() {
        return open(Stream.concat(
                        request.shown().stream(), request.sorts().stream().map(Sort::key)))
                .map(denomination -> {
                    Field currency = new Field(
                            denomination.table(), denomination.currency().name());
                    boolean joined = request.allTables().contains(denomination.table());
                    boolean totals = request.hasTotals() || !plan.groups().isEmpty();
                    return new Request(
                            request.subject(),
                            totals ? request.shown() : plus(request.shown(), currency),
                            totals ? plus(plan.groups(), currency) : request.groups(),
                            request.conditions(),
                            request.ranking(),
                            request.sorts(),
                            request.detail(),
                            joined
                                    ? request.joins()
                                    : plus(request.joins(), Objects.requireNonNull(denomination.parent())));
                });
    }

    /** The currency of these expressions' money, if there are several and the request does not settle which. */
    private Optional<Denomination> open(Stream<Expression> expressions) {
        return expressions
                .flatMap(Currencies::amounts)
                .flatMap(
                        field -> Denomination.of(
                                schema.guide(field).column(),
                                schema.guide(field.table()).table(),
                                schema.catalog())
                                .stream())
                .filter(denomination -> denomination.knownValues().size() > 1 && !isSettled())
                .findFirst();
    }

    private boolean isSettled() {
        Stream<Expression> fixed = request.conditions().stream()
                .filter(condition ->
                        (condition instanceof OneOf oneOf && oneOf.values().size() == 1)
                                || (condition instanceof Compare compare && compare.operator() == Operator.EQUAL))
                .flatMap(condition -> condition.subject().stream());
        return Stream.of(fixed, request.groups().stream(), request.shown().stream())
                .flatMap(Function.identity())
                .anyMatch(Currencies::isCurrency);
    }

    /** Zero is the same in every currency. */
    private static Stream<Expression> compared(Condition condition) {
        if (condition instanceof Compare(Expression tested, Operator operator, Expression with)) {
            return with instanceof Constant constant && constant.number().signum() == 0
                    ? Stream.empty()
                    : Stream.of(tested);
        }
        return (condition instanceof Some some ? some.conditions() : condition.parts())
                .stream().flatMap(Currencies::compared);
    }

    /** A glossary's metric is left as its authors wrote it. */
    private static Stream<Field> amounts(Expression expression) {
        return switch (expression) {
            case Field field -> Stream.of(field);
            case Product product -> Stream.of(product.price());
            case Aggregate total -> total.reduction().counts() ? Stream.empty() : amounts(total.argument());
            case PerRow each -> amounts(each.total());
            case Overall overall -> amounts(overall.total());
            case Percent percent -> amounts(percent.whole());
            case Share share -> amounts(share.total());
            case Rows rows -> Stream.empty();
            case Bucket bucket -> Stream.empty();
            case Formula formula -> Stream.empty();
            case Metric metric -> Stream.empty();
            case Constant constant -> Stream.empty();
        };
    }

    private static <T> List<T> plus(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
