package dev.plainquery.sql.checks;

import static dev.plainquery.sql.checks.ProbeQueries.ONE;
import static dev.plainquery.sql.checks.ProbeQueries.SAMPLE;
import static dev.plainquery.sql.checks.ProbeQueries.first;
import static dev.plainquery.sql.checks.ProbeQueries.grouped;
import static dev.plainquery.sql.checks.ProbeQueries.rowsOf;
import static dev.plainquery.sql.checks.ProbeQueries.select;
import static dev.plainquery.sql.checks.ProbeQueries.value;

import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.query.Warning;
import dev.plainquery.sql.grain.Aggregates;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Case;
import dev.plainquery.sql.tree.Expression.Cast;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.SpecialCall;
import dev.plainquery.sql.tree.Expression.Subquery;
import dev.plainquery.sql.tree.Expression.Unary;
import dev.plainquery.sql.tree.QueryBody.SetOperation;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Trees;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds a division or an average of whole numbers that loses its fraction. Databases differ in this, so the database
 * itself is asked what it does.
 */
final class IntegerDivision {
    private static final Set<String> COUNTS = DataFiles.words(IntegerDivision.class, "whole-functions.txt");
    private static final Set<String> KEEPING = DataFiles.words(IntegerDivision.class, "type-keeping-functions.txt");
    private static final Set<String> WHOLE_TYPES = DataFiles.words(IntegerDivision.class, "whole-types.txt");
    private static final Set<String> ROUNDING_DOWN = Set.of("floor", "trunc");
    private static final Expression TWO = Literal.number(2);
    private static final Expression ZERO = Literal.number(0);

    private final Inspection inspection;
    private final IdentityHashMap<ResolvedColumn, Boolean> wholeColumns = new IdentityHashMap<>();

    IntegerDivision(Inspection inspection) {
        this.inspection = inspection;
    }

    Stream<Finding> find() {
        return inspection.blocks().stream().flatMap(block -> Stream.concat(divisions(block), averages(block)));
    }

    private Stream<Finding> divisions(Block block) {
        return block.find(Binary.class).stream()
                .filter(binary -> binary.operator().equals("/") && isWhole(binary))
                .distinct()
                .filter(division -> !isMeant(block, division)
                        && dropsHalves(select(List.of(new Binary(Literal.number(3), "/", TWO)), List.of(), List.of()))
                        && losesFraction(block, division))
                .map(division -> finding(block, division, "A division"));
    }

    private Stream<Finding> averages(Block block) {
        SqlQuery oneAndTwo = SqlQuery.of(new SetOperation(
                SetOperation.Operator.UNION,
                true,
                Stream.of(ONE, TWO)
                        .map(number ->
                                select(List.of(number), List.of(), List.of()).body())
                        .toList()));
        return block.find(Call.class).stream()
                .filter(call -> call.simpleName().equals("avg")
                        && call.arguments().stream().allMatch(this::isWhole)
                        && dropsHalves(select(List.of(Call.of("avg", value(0))), rowsOf(oneAndTwo), List.of())))
                .map(call -> finding(block, call, "An average"));
    }

    private static Finding finding(Block block, Expression expression, String what) {
        return new Finding(
                Warning.Code.INTEGER_DIVISION,
                what + " of whole numbers"
                        + block.aliasOf(expression).map(alias -> " in " + alias).orElse("")
                        + " drops the fraction, so that 1.9 comes out as 1 and 0.9 as 0.",
                "Multiply the number by 1.0 before it is divided or averaged.",
                "");
    }

    /** @param oneAndAHalf a query for that number, worked out from whole ones */
    private boolean dropsHalves(SqlQuery oneAndAHalf) {
        return inspection
                .row(oneAndAHalf)
                .filter(row -> row.getFirst().asDouble() < 1.5)
                .isPresent();
    }

    /** Bands such as {@code age / 10 * 10} rest on the lost fraction. */
    private static boolean isMeant(Block block, Binary division) {
        boolean banded = division.right() instanceof Literal
                && block.groupKeys().stream()
                        .anyMatch(key -> Trees.find(key, Binary.class).contains(division));
        return banded
                || block.find(Expression.class).stream().anyMatch(outer -> switch (outer) {
                    case Call call ->
                        ROUNDING_DOWN.contains(call.simpleName())
                                && call.arguments().equals(List.of(division));
                    case Cast cast ->
                        cast.operand().equals(division)
                                && WHOLE_TYPES.contains(cast.type().simpleName());
                    case Binary binary ->
                        binary.equals(new Binary(division, "*", division.right()))
                                || binary.equals(new Binary(division.right(), "*", division))
                                || (binary.operator().equals("%")
                                        && binary.left().equals(division));
                    default -> false;
                });
    }

    private boolean losesFraction(Block block, Binary division) {
        List<Call> calls = Trees.findOutsideSubqueries(division, Call.class);
        boolean ofGroups = calls.stream()
                .anyMatch(call ->
                        Aggregates.isAggregate(call, inspection.resolved().grammar()));
        SqlQuery operands = grouped(
                List.of(division.left(), division.right()),
                block.select().from(),
                block.whereWithout(division),
                ofGroups ? block.groupKeys() : List.of());
        Expression quotient = new Binary(value(0), "/", Call.of("nullif", value(1), ZERO));
        return inspection
                .anyRow(
                        rowsOf(first(SAMPLE, operands)),
                        List.of(
                                new Binary(quotient, "=", Call.of("floor", quotient)),
                                new Binary(new Binary(quotient, "*", value(1)), "<>", value(0))))
                // Some databases sum large whole numbers as decimals, which only the data would show.
                .orElseGet(
                        () -> calls.stream().noneMatch(call -> call.simpleName().equals("sum")));
    }

    private boolean isWhole(Expression expression) {
        return switch (expression) {
            case Literal literal ->
                literal.kind() == Literal.Kind.NUMBER && literal.value().chars().allMatch(Character::isDigit);
            case ColumnReference reference ->
                inspection.resolved().column(reference).filter(this::isWhole).isPresent();
            case Unary unary -> unary.operator().equals("-") && isWhole(unary.operand());
            case Binary binary ->
                Set.of("+", "-", "*", "/", "%").contains(binary.operator())
                        && ((isWhole(binary.left()) && isWhole(binary.right())) || isDaysBetween(binary));
            case Cast cast -> WHOLE_TYPES.contains(cast.type().simpleName());
            case Case choice -> choice.results().allMatch(result -> result.equals(Literal.NULL) || isWhole(result));
            case Call call ->
                COUNTS.contains(call.simpleName())
                        || (KEEPING.contains(call.simpleName())
                                && call.arguments().stream().allMatch(this::isWhole));
            case SpecialCall call -> COUNTS.contains(call.name());
            case Subquery subquery ->
                inspection.resolved().outputs(subquery.query()).stream().allMatch(this::isWhole);
            default -> false;
        };
    }

    private boolean isDaysBetween(Binary binary) {
        return Stream.of(binary.left(), binary.right())
                .allMatch(side -> inspection
                        .field(side)
                        .filter(field -> field.column().type() == ValueType.DATE)
                        .isPresent());
    }

    /** Remembered, since a chain of subqueries that each use a column twice would double the work at each link. */
    private boolean isWhole(ResolvedColumn column) {
        ResolvedColumn origin = column.origin();
        Boolean whole = wholeColumns.get(origin);
        if (whole == null) {
            whole = origin.column()
                    .map(stored -> stored.type() == ValueType.INTEGER)
                    .or(() -> origin.expression().map(this::isWhole))
                    .orElse(false);
            wholeColumns.put(origin, whole);
        }
        return whole;
    }
}
