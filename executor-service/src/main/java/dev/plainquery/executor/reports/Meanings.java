package dev.plainquery.executor.reports;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.sql.grain.Aggregates;
import dev.plainquery.sql.grain.Repetition;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Case;
import dev.plainquery.sql.tree.Expression.Cast;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.GroupingSets;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.SpecialCall;
import dev.plainquery.sql.tree.Expression.Unary;
import dev.plainquery.sql.tree.Part.Keyword;
import dev.plainquery.sql.tree.QueryBody;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SetOperation;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.QueryBody.Values;
import dev.plainquery.sql.tree.Trees;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out the meaning of each output of a query from its expressions, its joins and the catalog. */
final class Meanings {
    private static final Map<String, String> FUNCTION_ROLES = DataFiles.pairs(Meanings.class, "function-roles.txt");

    private final ResolvedQuery resolved;
    private final Repetition repetition;
    private final IdentityHashMap<QueryBody, List<Meaning>> known = new IdentityHashMap<>();

    /** @param grouped whether the expression stands among groups, and not among the rows that make them up */
    private record Site(Select select, boolean grouped) {}

    Meanings(ResolvedQuery resolved, Repetition repetition) {
        this.resolved = resolved;
        this.repetition = repetition;
    }

    static boolean hasSubtotals(Select select) {
        return select.groupBy().stream().anyMatch(GroupingSets.class::isInstance);
    }

    List<Meaning> of(QueryBody body) {
        List<Meaning> meanings = known.get(body);
        if (meanings == null) {
            meanings = switch (body) {
                case SqlQuery query -> of(query.body());
                case Select select -> ofSelect(select);
                // One operand may hold the totals of another, or a different measure.
                case SetOperation operation ->
                    of(operation.operands().getFirst()).stream()
                            .map(meaning -> meaning.role().measures() ? Meaning.UNKNOWN : meaning)
                            .toList();
                case Values values ->
                    Collections.nCopies(resolved.outputs(values).size(), Meaning.UNKNOWN);
            };
            known.put(body, meanings);
        }
        return meanings;
    }

    private List<Meaning> ofSelect(Select select) {
        Site site = new Site(select, Aggregates.group(select, resolved.grammar()));
        boolean overlapping = hasSubtotals(select)
                || (select.distinct() && select.distinctOn().isEmpty());
        return resolved.outputs(select).stream()
                .map(output -> {
                    Meaning meaning = output.expression()
                            .map(expression -> of(expression, site))
                            .orElseGet(() -> output.inputs().isEmpty()
                                    ? Meaning.UNKNOWN
                                    : of(output.inputs().getFirst(), site));
                    return isDimension(output, select)
                            ? asDimension(meaning, output)
                            : overlapping ? meaning.repeated() : meaning;
                })
                .toList();
    }

    /** A figure that is grouped by only because its row's key is, such as a customer's credit limit, stays a figure. */
    private boolean isDimension(ResolvedColumn output, Select select) {
        if (select.groupBy().stream().noneMatch(key -> repetition.isKey(key, output))) {
            return false;
        }
        return output.inputs().stream()
                .flatMap(input -> input.source().stream())
                .noneMatch(source -> repetition.isUniqueOn(
                        source,
                        select.groupBy().stream()
                                .flatMap(key -> resolved.column(key).stream())
                                .flatMap(column ->
                                        column.source().isPresent() ? Stream.of(column) : column.inputs().stream())
                                .filter(column -> column.source().equals(Optional.of(source)))
                                .collect(Collectors.toSet())));
    }

    private static Meaning asDimension(Meaning meaning, ResolvedColumn output) {
        if (!meaning.role().measures()) {
            return meaning;
        }
        return Meaning.namesPeriod(output.name()) ? Meaning.PERIOD : Meaning.LABEL;
    }

    private Meaning of(ResolvedColumn column, Site site) {
        Optional<RowSource> source = column.source();
        if (source.isEmpty()) {
            return column.inputs().isEmpty()
                    ? Meaning.UNKNOWN
                    : of(column.inputs().getFirst(), site).repeated();
        }
        int position = source.get().columns().indexOf(column);
        Meaning own = column.column()
                .map(Meaning::of)
                .or(() -> source.get()
                        .query()
                        .map(this::of)
                        .filter(all -> position >= 0 && position < all.size())
                        .map(all -> all.get(position)))
                .orElse(Meaning.UNKNOWN);
        return site.grouped() || !repetition.isOncePerRow(site.select(), source.get()) ? own.repeated() : own;
    }

    private Meaning of(Expression expression, Site site) {
        if (expression instanceof ColumnReference) {
            return resolved.column(expression)
                    .map(column -> of(column, site))
                    .orElseGet(() -> opaque(expression, site));
        }
        if (expression instanceof Literal) {
            return Meaning.CONSTANT;
        }
        if (expression instanceof Cast cast) {
            Meaning inner = of(cast.operand(), site);
            return inner == Meaning.LABEL ? opaque(cast.operand(), site) : inner;
        }
        if (expression instanceof Unary unary && !unary.operator().equals("NOT")) {
            return of(unary.operand(), site);
        }
        if (expression instanceof Binary binary) {
            return ofOperator(binary, site);
        }
        if (expression instanceof Case choice) {
            return ofEither(choice.results(), site);
        }
        if (expression instanceof SpecialCall call) {
            return isPeriod(call.name(), call) ? Meaning.PERIOD : opaque(call, site);
        }
        return expression instanceof Call call ? ofCall(call, site) : opaque(expression, site);
    }

    private Meaning ofOperator(Binary binary, Site site) {
        Meaning left = of(binary.left(), site);
        Meaning right = of(binary.right(), site);
        return switch (binary.operator()) {
            case "+", "-" -> left.plus(right);
            case "*" -> {
                Meaning amount = left.addsUp() ? left : right;
                // A quantity times a price is an amount in each row, but a sum times an average is not.
                boolean scaled = !site.grouped() || left == Meaning.CONSTANT || right == Meaning.CONSTANT;
                yield amount.addsUp() && scaled ? Meaning.AMOUNT : opaqueProduct(left, right, site);
            }
            case "/" -> right == Meaning.CONSTANT && left.role().measures() ? left : Meaning.FIGURE;
            default -> opaque(binary, site);
        };
    }

    private static Meaning opaqueProduct(Meaning left, Meaning right, Site site) {
        if (left == Meaning.CONSTANT && right == Meaning.CONSTANT) {
            return Meaning.CONSTANT;
        }
        return !site.grouped() && (left == Meaning.UNKNOWN || right == Meaning.UNKNOWN)
                ? Meaning.UNKNOWN
                : Meaning.FIGURE;
    }

    /** A zero or a null in place of a missing amount leaves it an amount. */
    private Meaning ofEither(Stream<Expression> choices, Site site) {
        return choices.map(choice -> of(choice, site))
                .filter(meaning -> meaning != Meaning.CONSTANT)
                .reduce((one, other) -> one == other ? one : one.plus(other))
                .orElse(Meaning.CONSTANT);
    }

    private Meaning ofCall(Call call, Site site) {
        String role = FUNCTION_ROLES.getOrDefault(call.simpleName(), "");
        if (call.over() != null) {
            return role.equals("rank") ? Meaning.IDENTIFIER : Meaning.FIGURE;
        }
        if (Aggregates.isAggregate(call, resolved.grammar())) {
            return ofAggregate(call, new Site(site.select(), false));
        }
        if (role.equals("same")) {
            return ofEither(call.arguments().stream(), site);
        }
        return isPeriod(call.simpleName(), call) ? Meaning.PERIOD : opaque(call, site);
    }

    private Meaning ofAggregate(Call call, Site rows) {
        if (call.distinct() || call.arguments().size() != 1) {
            return Meaning.FIGURE;
        }
        Expression argument = call.arguments().getFirst();
        return switch (call.simpleName()) {
            case "sum" -> of(argument, rows).summed();
            case "count", "count_big" -> opaque(argument, rows) == Meaning.FIGURE ? Meaning.FIGURE : Meaning.COUNT;
            default -> Meaning.FIGURE;
        };
    }

    /** The seconds of a duration are a figure, and formatting applies to numbers too. */
    private boolean isPeriod(String function, Expression call) {
        return "period".equals(FUNCTION_ROLES.get(function))
                && Trees.find(call, Keyword.class).stream()
                        .noneMatch(keyword -> keyword.text().equals("EPOCH"))
                && Trees.find(call, Literal.class).stream()
                        .noneMatch(literal -> literal.value().equalsIgnoreCase("epoch"))
                && Trees.find(call, ColumnReference.class).stream()
                        .flatMap(reference -> resolved.storedColumn(reference).stream())
                        .noneMatch(column -> column.type().isNumber());
    }

    private Meaning opaque(Expression expression, Site site) {
        Set<RowSource> sources = repetition.sourcesIn(expression);
        boolean repeated = !sources.isEmpty()
                && sources.stream().noneMatch(source -> repetition.isOncePerRow(site.select(), source));
        return site.grouped() || repeated ? Meaning.FIGURE : Meaning.UNKNOWN;
    }
}
