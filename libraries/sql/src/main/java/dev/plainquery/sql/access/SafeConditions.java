package dev.plainquery.sql.access;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.access.View;
import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Between;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Cast;
import dev.plainquery.sql.tree.Expression.InList;
import dev.plainquery.sql.tree.Expression.Interval;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Expression.SystemValue;
import dev.plainquery.sql.tree.Expression.Unary;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Finds the asker's conditions that may be copied inside the fence, so that indexes still serve them. Each compares a
 * bare column with constants of its own type, so it cannot raise an error about a row. Each is also false for a null,
 * so with the original left in place, the copy changes nothing on either side of an outer join.
 */
final class SafeConditions {
    private static final Set<String> COMPARISONS = Set.of("=", "<", "<=", ">", ">=");
    private static final Set<String> CLOCK_VALUES = Set.of("CURRENT_DATE", "CURRENT_TIMESTAMP", "LOCALTIMESTAMP");
    private static final Set<String> CLOCK_FUNCTIONS = Set.of("now", "getdate", "sysdatetime", "curdate");
    private static final Set<String> DATE_TYPES = Set.of("date", "timestamp", "timestamptz", "datetime2");

    private static final Pattern SMALL_NUMBER = Pattern.compile("\\d{1,9}");

    /** A day that every month has, in a year that every date type holds. */
    private static final Pattern COMMON_DAY =
            Pattern.compile("(19\\d\\d|20[0-6]\\d)-(0[1-9]|1[0-2])-(0[1-9]|1\\d|2[0-8])([T ]00:00:00)?");

    private final ResolvedQuery resolved;
    private final View view;

    SafeConditions(ResolvedQuery resolved, View view) {
        this.resolved = resolved;
        this.view = view;
    }

    Map<RowSource, List<Expression>> bySource() {
        Map<RowSource, List<Expression>> found = new HashMap<>();
        for (Select select : view.restricted() ? Trees.find(resolved.query(), Select.class) : List.<Select>of()) {
            Set<RowSource> own = new HashSet<>(resolved.sourcesOf(select));
            for (Expression condition : Logical.conjuncts(select.where())) {
                subject(condition)
                        .flatMap(ResolvedColumn::source)
                        .filter(own::contains)
                        .ifPresent(source -> found.computeIfAbsent(source, key -> new ArrayList<>())
                                .add(condition));
            }
        }
        return found;
    }

    private Optional<ResolvedColumn> subject(Expression condition) {
        return switch (condition) {
            case Binary binary
            when COMPARISONS.contains(binary.operator()) ->
                compared(binary.left(), List.of(binary.right()))
                        .or(() -> compared(binary.right(), List.of(binary.left())));
            case Between between
            when !between.negated() -> compared(between.operand(), List.of(between.low(), between.high()));
            case InList in when !in.negated() -> compared(in.operand(), in.items());
            default -> Optional.empty();
        };
    }

    private Optional<ResolvedColumn> compared(Expression reference, List<Expression> constants) {
        return resolved.column(reference)
                .filter(found -> found.table().isPresent() && found.column().isPresent())
                .filter(found ->
                        isPlain(found.table().orElseThrow(), found.column().orElseThrow()))
                .filter(found -> constants.stream()
                        .allMatch(constant ->
                                fits(constant, found.column().orElseThrow().type())));
    }

    /** A view's column may be an expression that fails on a row which the filter would have dropped. */
    private boolean isPlain(Table table, Column column) {
        return table.kind() != Table.Kind.VIEW && !view.masks(table.name(), column.name());
    }

    private boolean fits(Expression constant, ValueType type) {
        return isOfType(constant, type)
                && (!resolved.grammar().has(Feature.LATE_CONVERSIONS) || surelyConverts(constant, type));
    }

    /** An error that comes only when a row gets as far as the constant would tell that there is such a row. */
    private static boolean surelyConverts(Expression constant, ValueType type) {
        if (!(constant instanceof Literal literal)) {
            return false;
        }
        if (type.isNumber()) {
            return !literal.isText() && SMALL_NUMBER.matcher(literal.value()).matches();
        }
        return type.hasDate()
                ? COMMON_DAY.matcher(literal.value()).matches()
                : type.isTextual() && literal.value().chars().allMatch(letter -> letter < 0x80);
    }

    private static boolean isOfType(Expression constant, ValueType type) {
        return switch (type) {
            case INTEGER, DECIMAL, FLOAT -> isText(constant) || isNumber(constant);
            case DATE, TIMESTAMP, TIMESTAMP_WITH_ZONE -> isText(constant) || isMoment(constant);
            case BOOLEAN -> constant instanceof Literal literal && literal.kind() == Literal.Kind.BOOLEAN;
            case TEXT, ENUM, UUID, TIME -> isText(constant);
            case INTERVAL, JSON, ARRAY, BINARY, OTHER -> false;
        };
    }

    private static boolean isText(Expression constant) {
        return constant instanceof Literal literal && literal.isText();
    }

    private static boolean isNumber(Expression constant) {
        Expression digits = constant instanceof Unary sign && sign.operator().equals("-") ? sign.operand() : constant;
        return digits instanceof Literal literal && literal.kind() == Literal.Kind.NUMBER;
    }

    private static boolean isMoment(Expression constant) {
        return switch (constant) {
            case SystemValue value -> CLOCK_VALUES.contains(value.keyword());
            case Call call -> CLOCK_FUNCTIONS.contains(call.simpleName()) && call.equals(Call.of(call.simpleName()));
            case Cast cast ->
                isText(cast.operand())
                        && cast.type().dimensions() == 0
                        && DATE_TYPES.contains(cast.type().simpleName());
            case Binary shifted ->
                (shifted.operator().equals("+") || shifted.operator().equals("-"))
                        && isMoment(shifted.left())
                        && (isNumber(shifted.right())
                                || (shifted.right() instanceof Interval interval
                                        && interval.amount() instanceof Literal));
            default -> false;
        };
    }
}
