package dev.plainquery.sql.tree;

import dev.plainquery.sql.tree.Part.Index;
import dev.plainquery.sql.tree.Part.SortKey;
import dev.plainquery.sql.tree.Part.TypeName;
import dev.plainquery.sql.tree.Part.When;
import dev.plainquery.sql.tree.Part.Window;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that has a value. Parentheses are not held: the shape of the tree says the same. Operators and keywords
 * are in upper case, and {@code !=} is held as {@code <>}.
 */
public sealed interface Expression extends Node {
    /** @param value without quotes or escapes; a negative number is a {@link Unary} minus around its digits */
    record Literal(Kind kind, String value) implements Expression {
        public static final Literal NULL = new Literal(Kind.NULL, "NULL");

        public enum Kind {
            TEXT,
            NUMBER,
            BOOLEAN,
            NULL,
            BITS,
            HEX
        }

        public static Literal text(String text) {
            return new Literal(Kind.TEXT, text);
        }

        public static Literal number(long number) {
            return new Literal(Kind.NUMBER, Long.toString(number));
        }

        public static Literal truth(boolean truth) {
            return new Literal(Kind.BOOLEAN, truth ? "TRUE" : "FALSE");
        }

        public boolean isText() {
            return kind == Kind.TEXT;
        }
    }

    /** A column, an output's alias or a whole row: only resolution can tell which. */
    record ColumnReference(List<Name> path) implements Expression {
        public static ColumnReference of(String... path) {
            return new ColumnReference(Name.path(path));
        }

        public Name name() {
            return path.getLast();
        }

        public List<Name> qualifier() {
            return path.subList(0, path.size() - 1);
        }
    }

    /** {@code *} or {@code t.*}, also as the argument of {@code count}. */
    record Star(List<Name> qualifier) implements Expression {}

    /** {@code :name}, which only a row filter may hold. */
    record Parameter(String name) implements Expression {}

    /** A value that is written as a bare keyword, such as {@code CURRENT_DATE}. */
    record SystemValue(String keyword, @Nullable String precision) implements Expression {}

    /** A prefix operator, {@code NOT} included. */
    record Unary(String operator, Expression operand) implements Expression {}

    /** Also {@code IS [NOT] DISTINCT FROM}, {@code AT TIME ZONE} and {@code OVERLAPS}. */
    record Binary(Expression left, String operator, Expression right) implements Expression {}

    /** A chain of {@code AND} or of {@code OR}, held flat so that its length costs no depth. */
    record Logical(Operator operator, List<Expression> operands) implements Expression {
        public enum Operator {
            AND,
            OR
        }

        /** The conditions that must all hold for this one to hold; none for an absent clause. */
        public static List<Expression> conjuncts(@Nullable Expression condition) {
            if (condition instanceof Logical logical && logical.operator == Operator.AND) {
                return logical.operands.stream()
                        .flatMap(operand -> conjuncts(operand).stream())
                        .toList();
            }
            return condition == null ? List.of() : List.of(condition);
        }

        /** Null for no conditions. */
        public static @Nullable Expression allOf(List<Expression> conditions) {
            if (conditions.size() > 1) {
                return new Logical(Operator.AND, List.copyOf(conditions));
            }
            return conditions.isEmpty() ? null : conditions.getFirst();
        }
    }

    /** @param test such as {@code NULL}, {@code TRUE} or {@code JSON OBJECT} */
    record IsTest(Expression operand, boolean negated, String test) implements Expression {}

    record Between(Expression operand, boolean negated, boolean symmetric, Expression low, Expression high)
            implements Expression {}

    record InList(Expression operand, boolean negated, List<Expression> items) implements Expression {}

    record InQuery(Expression operand, boolean negated, SqlQuery query) implements Expression {}

    /** @param operator {@code LIKE}, {@code ILIKE}, {@code SIMILAR TO} or a dialect's own word */
    record Like(
            Expression operand,
            boolean negated,
            String operator,
            Expression pattern,
            @Nullable Expression escape) implements Expression {}

    /** A comparison with {@code ANY} or {@code ALL} of an array or a {@link Subquery}. */
    record Quantified(Expression operand, String operator, boolean all, Expression candidates) implements Expression {}

    record Exists(SqlQuery query) implements Expression {}

    record Subquery(SqlQuery query) implements Expression {}

    record ArrayQuery(SqlQuery query) implements Expression {}

    record ArrayValue(List<Expression> items) implements Expression {}

    /** @param explicit written with the keyword {@code ROW} */
    record Row(boolean explicit, List<Expression> items) implements Expression {}

    record Case(
            @Nullable Expression operand,
            List<When> branches,
            @Nullable Expression otherwise) implements Expression {
        /** Every value that it can give, bar the null of a missing {@code ELSE}. */
        public Stream<Expression> results() {
            return Stream.concat(branches.stream().map(When::result), Stream.ofNullable(otherwise));
        }
    }

    record Cast(Expression operand, TypeName type, Style style) implements Expression {
        public enum Style {
            CAST,
            TRY_CAST,
            /** {@code x::date} */
            POSTFIX,
            /** {@code DATE '2026-01-02'} */
            PREFIX
        }
    }

    /** {@code INTERVAL '1 day'} or {@code INTERVAL '1' DAY}; the unit is empty in the first. */
    record Interval(Expression amount, String unit) implements Expression {}

    /**
     * @param orderBy the order inside the parentheses
     * @param separator as in {@code GROUP_CONCAT(x SEPARATOR ',')}
     */
    record Call(
            List<Name> name,
            boolean distinct,
            List<Expression> arguments,
            List<SortKey> orderBy,
            @Nullable Literal separator,
            List<SortKey> withinGroup,
            @Nullable Expression filter,
            @Nullable Window over)
            implements Expression {
        public static Call of(String name, Expression... arguments) {
            return new Call(Name.path(name), false, List.of(arguments), List.of(), null, List.of(), null, null);
        }

        /** In lower case, without a schema. */
        public String simpleName() {
            return name.getLast().lowerCase();
        }

        public Call withName(List<Name> newName) {
            return new Call(newName, distinct, arguments, orderBy, separator, withinGroup, filter, over);
        }

        public Call withArguments(List<Expression> newArguments) {
            return new Call(name, distinct, newArguments, orderBy, separator, withinGroup, filter, over);
        }
    }

    /**
     * A function with a syntax of its own, such as {@code extract(YEAR FROM day)}.
     *
     * @param name in lower case
     * @param parts keywords, type names and expressions, in order
     */
    record SpecialCall(String name, List<Node> parts) implements Expression {}

    /** An argument that is passed by name, or as {@code VARIADIC}, or both. */
    record MarkedArgument(boolean variadic, @Nullable Name name, Expression value) implements Expression {}

    record Subscript(Expression operand, List<Index> indexes) implements Expression {}

    /** {@code (x).field}, or {@code (x).*} when the field is null. */
    record FieldSelection(Expression operand, @Nullable Name field) implements Expression {}

    record Collate(Expression operand, List<Name> collation) implements Expression {}

    /** @param keywords {@code ROLLUP}, {@code CUBE} or {@code GROUPING SETS} */
    record GroupingSets(String keywords, List<Expression> items) implements Expression {}
}
