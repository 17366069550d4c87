package dev.plainquery.sql.checks;

import dev.plainquery.catalog.ValueType;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.InList;
import dev.plainquery.sql.tree.Expression.Like;
import dev.plainquery.sql.tree.Expression.Literal;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A test of whether a text column holds one whole value.
 *
 * @param condition the condition that it is, or is part of
 * @param anyCase whether the letter case is set aside
 */
record TextTest(Expression condition, Expression column, Field field, String value, boolean negated, boolean anyCase) {
    static Stream<TextTest> in(Expression condition, Inspection inspection) {
        return switch (condition) {
            case Binary binary
            when Set.of("=", "<>").contains(binary.operator()) -> {
                boolean negated = binary.operator().equals("<>");
                yield Stream.concat(
                        of(condition, binary.left(), List.of(binary.right()), negated, inspection),
                        of(condition, binary.right(), List.of(binary.left()), negated, inspection));
            }
            case InList list -> of(condition, list.operand(), list.items(), list.negated(), inspection);
            case Like like
            when like.operator().endsWith("LIKE")
                    && like.pattern() instanceof Literal pattern
                    && pattern.value().chars().noneMatch(letter -> "%_[\\".indexOf(letter) >= 0) ->
                of(condition, like.operand(), List.of(pattern), like.negated(), inspection)
                        .map(test -> like.operator().equals("LIKE") ? test : test.inAnyCase());
            default -> Stream.empty();
        };
    }

    private static Stream<TextTest> of(
            Expression condition, Expression subject, List<Expression> values, boolean negated, Inspection inspection) {
        if (subject instanceof Call call
                && Set.of("lower", "upper").contains(call.simpleName())
                && call.arguments().size() == 1) {
            return of(condition, call.arguments().getFirst(), values, negated, inspection)
                    .map(TextTest::inAnyCase);
        }
        return inspection.field(subject).filter(field -> field.column().type() == ValueType.TEXT).stream()
                .flatMap(field -> values.stream()
                        .flatMap(value -> value instanceof Literal literal
                                        && literal.isText()
                                        && !literal.value().isBlank()
                                ? Stream.of(new TextTest(condition, subject, field, literal.value(), negated, false))
                                : Stream.empty()));
    }

    private TextTest inAnyCase() {
        return new TextTest(condition, column, field, value, negated, true);
    }

    /** The same test, never negated, on the table alone. */
    Expression onTable() {
        return anyCase
                ? new Binary(Call.of("lower", field.reference()), "=", Call.of("lower", Literal.text(value)))
                : new Binary(field.reference(), "=", Literal.text(value));
    }
}
