package dev.plainquery.sql.checks;

import static dev.plainquery.sql.checks.ProbeQueries.COUNT;
import static dev.plainquery.sql.checks.ProbeQueries.ONE;
import static dev.plainquery.sql.checks.ProbeQueries.SAMPLE;
import static dev.plainquery.sql.checks.ProbeQueries.first;
import static dev.plainquery.sql.checks.ProbeQueries.isNull;
import static dev.plainquery.sql.checks.ProbeQueries.plus;
import static dev.plainquery.sql.checks.ProbeQueries.rowsOf;
import static dev.plainquery.sql.checks.ProbeQueries.select;

import dev.plainquery.events.query.Warning;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.InList;
import dev.plainquery.sql.tree.Expression.InQuery;
import dev.plainquery.sql.tree.Expression.Like;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Quantified;
import dev.plainquery.sql.tree.Expression.Subquery;
import dev.plainquery.sql.tree.Expression.Unary;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Trees;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a negative filter that drops the rows with no value, and a {@code NOT IN} that a null empties. */
final class NullsExcluded {
    private final Inspection inspection;

    /** A condition that says what the operand must not be. */
    private record Exclusion(
            Expression operand,
            List<Expression> values,
            @Nullable SqlQuery query) {}

    NullsExcluded(Inspection inspection) {
        this.inspection = inspection;
    }

    Stream<Finding> find() {
        return inspection.blocks().stream()
                .flatMap(block -> block.where().stream()
                        .filter(condition -> !inspection.isDefined(condition))
                        .flatMap(condition -> exclusion(condition, false)
                                .flatMap(exclusion -> emptied(exclusion).or(() -> dropped(block, condition, exclusion)))
                                .stream()));
    }

    private static Optional<Exclusion> exclusion(Expression condition, boolean underNot) {
        return Optional.ofNullable(
                switch (condition) {
                    case Unary not
                    when not.operator().equals("NOT") ->
                        exclusion(not.operand(), !underNot).orElse(null);
                    case Binary binary
                    when binary.operator().equals(underNot ? "=" : "<>") ->
                        binary.left() instanceof Literal
                                ? new Exclusion(binary.right(), List.of(binary.left()), null)
                                : new Exclusion(binary.left(), List.of(binary.right()), null);
                    case InList list
                    when list.negated() != underNot -> new Exclusion(list.operand(), list.items(), null);
                    case Like like
                    when like.negated() != underNot -> new Exclusion(like.operand(), List.of(like.pattern()), null);
                    case InQuery in when in.negated() != underNot -> new Exclusion(in.operand(), List.of(), in.query());
                    case Quantified all
                    when !underNot
                            && all.all()
                            && all.operator().equals("<>")
                            && all.candidates() instanceof Subquery subquery ->
                        new Exclusion(all.operand(), List.of(), subquery.query());
                    default -> null;
                });
    }

    private Optional<Finding> emptied(Exclusion exclusion) {
        SqlQuery query = exclusion.query();
        if (exclusion.values().contains(Literal.NULL) || (query != null && givesNull(query))) {
            return Optional.of(new Finding(
                    Warning.Code.NULLS_EXCLUDED,
                    "The values to leave out"
                            + subject(exclusion)
                                    .map(field -> " of " + field.label())
                                    .orElse("")
                            + " include an empty one (NULL), and then no row at all passes the filter.",
                    "Use NOT EXISTS or IS NOT NULL, or keep nulls out of the list.",
                    ""));
        }
        return Optional.empty();
    }

    private boolean givesNull(SqlQuery query) {
        List<ResolvedColumn> outputs = inspection.resolved().outputs(query);
        if (outputs.size() != 1 || !mayBeNull(outputs.getFirst())) {
            return false;
        }
        return inspection
                .anyRow(
                        rowsOf(query),
                        List.of(isNull(ColumnReference.of(outputs.getFirst().name()))))
                .orElse(false);
    }

    private boolean mayBeNull(ResolvedColumn column) {
        return Field.of(column).map(field -> field.column().nullable()).orElse(true)
                || inspection.blocks().stream()
                        .flatMap(block -> block.joins().stream())
                        .anyMatch(join -> join.kind().keepsLeft() || join.kind().keepsRight());
    }

    private Optional<Finding> dropped(Block block, Expression condition, Exclusion exclusion) {
        Field field = subject(exclusion).orElse(null);
        if (field == null
                || !exclusion.values().stream().allMatch(NullsExcluded::isNamedValue)
                || Trees.find(exclusion.operand(), ColumnReference.class).stream()
                        .flatMap(reference -> inspection.resolved().column(reference).stream())
                        .noneMatch(this::mayBeNull)) {
            return Optional.empty();
        }
        // Other exclusions would hide the same rows from the probe; any other test of the column is meant to.
        List<Expression> others = block.whereWithout(condition).stream()
                .filter(other -> exclusion(other, false)
                        .filter(twin -> twin.operand().equals(exclusion.operand())
                                && twin.values().stream().allMatch(NullsExcluded::isNamedValue))
                        .isEmpty())
                .toList();
        SqlQuery lost = select(List.of(ONE), block.select().from(), plus(others, isNull(exclusion.operand())));
        return inspection
                .row(select(List.of(COUNT), rowsOf(first(SAMPLE, lost)), List.of()))
                .map(row -> row.getFirst().asLong())
                .filter(count -> count > 0)
                .map(count -> new Finding(
                        Warning.Code.NULLS_EXCLUDED,
                        "The filter that leaves out certain values of " + field.label()
                                + " also leaves out every row where it is empty.",
                        "Add OR " + field.column().name() + " IS NULL to keep those rows, or AND "
                                + field.column().name() + " IS NOT NULL if they are not wanted.",
                        String.format(
                                Locale.ROOT,
                                "That is %s%,d %s.",
                                count < SAMPLE ? "" : "at least ",
                                count,
                                count == 1 ? "row" : "rows")));
    }

    /** Whoever leaves out blanks or zeros wants no nulls either. */
    private static boolean isNamedValue(Expression value) {
        return Trees.find(value, ColumnReference.class).isEmpty()
                && !(value instanceof Literal literal
                        && (literal.value().isBlank() || literal.equals(Literal.number(0))));
    }

    private Optional<Field> subject(Exclusion exclusion) {
        List<ColumnReference> columns = Trees.find(exclusion.operand(), ColumnReference.class);
        return columns.size() == 1 ? inspection.field(columns.getFirst()) : Optional.empty();
    }
}
