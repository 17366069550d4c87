package dev.plainquery.sql.checks;

import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.events.query.Warning;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a range on a timestamp that ends as its last day begins. */
final class LastDayLost {
    private final Inspection inspection;

    LastDayLost(Inspection inspection) {
        this.inspection = inspection;
    }

    Stream<Finding> find() {
        return inspection.blocks().stream()
                .flatMap(block -> block.find(Expression.class).stream()
                        .flatMap(condition -> Bound.in(condition)
                                .filter(Bound::isUpper)
                                .flatMap(bound -> check(block, condition, bound).stream())));
    }

    private Optional<Finding> check(Block block, Expression condition, Bound bound) {
        Field field = inspection.field(bound.subject()).orElse(null);
        if (field == null || !field.column().type().hasDate() || field.column().type() == ValueType.DATE) {
            return Optional.empty();
        }
        return Moments.of(bound.value(), inspection)
                .filter(Moments::isMidnight)
                .map(LocalDateTime::toLocalDate)
                .filter(day -> !bound.operator().equals("<") || endsWholeMonths(block, bound, day))
                .filter(day -> hasRowsLater(block, condition, bound, field, day))
                .map(day -> new Finding(
                        Warning.Code.LAST_DAY_LOST,
                        field.label() + " holds times of day, and the filter stops at the midnight with which " + day
                                + " begins, so the rest of that day is left out.",
                        "End the range before the next day, as in < '" + day.plusDays(1) + "'.",
                        ""));
    }

    /** "Before the 31st" is meant as written, unless the range began on a 1st. */
    private boolean endsWholeMonths(Block block, Bound upper, LocalDate day) {
        return day.getDayOfMonth() == day.lengthOfMonth()
                && block.where().stream()
                        .flatMap(Bound::in)
                        .filter(bound -> bound.isLower() && bound.subject().equals(upper.subject()))
                        .flatMap(bound -> Moments.of(bound.value(), inspection).stream())
                        .anyMatch(start -> start.getDayOfMonth() == 1);
    }

    private boolean hasRowsLater(Block block, Expression condition, Bound bound, Field field, LocalDate day) {
        Function<Expression, List<Expression>> restOfDay = column -> List.of(
                new Binary(column, ">", inspection.startOfDay(day, field)),
                new Binary(column, "<", inspection.startOfDay(day.plusDays(1), field)));
        List<Expression> conditions = new ArrayList<>(block.whereWithout(condition));
        conditions.addAll(restOfDay.apply(bound.subject()));
        // A join's own condition would hide the rows, and a correlated subquery cannot run alone.
        Optional<Boolean> amongItsRows = block.on().contains(condition)
                ? Optional.empty()
                : inspection.anyRow(block.select().from(), conditions);
        return amongItsRows
                .or(() -> inspection.anyRow(field.from(), restOfDay.apply(field.reference())))
                .orElseGet(() -> showsTimesOfDay(field.column().profile()));
    }

    private boolean showsTimesOfDay(@Nullable ColumnProfile profile) {
        return profile != null
                && Stream.of(profile.minimum(), profile.maximum())
                        .filter(Objects::nonNull)
                        .flatMap(text -> Moments.parse(text, inspection.zone()).stream())
                        .anyMatch(moment -> !Moments.isMidnight(moment));
    }
}
