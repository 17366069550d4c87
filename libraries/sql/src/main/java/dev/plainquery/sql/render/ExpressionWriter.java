package dev.plainquery.sql.render;

import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.dialect.Precedence;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.ArrayQuery;
import dev.plainquery.sql.tree.Expression.ArrayValue;
import dev.plainquery.sql.tree.Expression.Between;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Case;
import dev.plainquery.sql.tree.Expression.Cast;
import dev.plainquery.sql.tree.Expression.Collate;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Exists;
import dev.plainquery.sql.tree.Expression.FieldSelection;
import dev.plainquery.sql.tree.Expression.GroupingSets;
import dev.plainquery.sql.tree.Expression.InList;
import dev.plainquery.sql.tree.Expression.InQuery;
import dev.plainquery.sql.tree.Expression.Interval;
import dev.plainquery.sql.tree.Expression.IsTest;
import dev.plainquery.sql.tree.Expression.Like;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Expression.MarkedArgument;
import dev.plainquery.sql.tree.Expression.Parameter;
import dev.plainquery.sql.tree.Expression.Quantified;
import dev.plainquery.sql.tree.Expression.Row;
import dev.plainquery.sql.tree.Expression.SpecialCall;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Expression.Subquery;
import dev.plainquery.sql.tree.Expression.Subscript;
import dev.plainquery.sql.tree.Expression.SystemValue;
import dev.plainquery.sql.tree.Expression.Unary;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.Window;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Writes expressions, with parentheses wherever the database or a reader could group them otherwise. */
final class ExpressionWriter {
    /** Databases rank comparisons, tests and pattern matches differently, so none stands bare inside another. */
    private static final Precedence VALUE = Precedence.PATTERN.tighter();

    private final SqlWriter out;

    ExpressionWriter(SqlWriter out) {
        this.out = out;
    }

    SqlWriter write(Expression expression) {
        return switch (expression) {
            case Literal literal -> out.add(literal(literal));
            case ColumnReference column -> out.path(column.path());
            case Star star -> out.path(star.qualifier()).add(star.qualifier().isEmpty() ? "*" : ".*");
            case Parameter parameter -> out.add(":" + parameter.name());
            case SystemValue value ->
                out.add(value.keyword()).addIf(value.precision() != null, "(" + value.precision() + ")");
            case Unary unary -> unary(unary);
            case Binary binary -> binary(binary);
            case Logical logical ->
                out.separated(
                        logical.operands(),
                        " " + logical.operator() + " ",
                        operand -> operand(operand, Precedence.NOT));
            case IsTest test ->
                operand(test.operand(), VALUE)
                        .add(test.negated() ? " IS NOT " : " IS ")
                        .add(test.test());
            case Between between -> between(between);
            case InList in ->
                subject(in.operand(), in.negated()).add("IN (").list(in.items()).add(")");
            case InQuery in -> subject(in.operand(), in.negated()).add("IN ").block(in.query());
            case Like like -> like(like);
            case Quantified quantified -> quantified(quantified);
            case Exists exists -> out.add("EXISTS ").block(exists.query());
            case Subquery subquery -> out.block(subquery.query());
            case ArrayQuery array -> out.add("ARRAY").block(array.query());
            case ArrayValue array -> out.add("ARRAY[").list(array.items()).add("]");
            case Row row ->
                out.add(row.explicit() ? "ROW(" : "(").list(row.items()).add(")");
            case Case choice ->
                out.add("CASE ")
                        .optional("", choice.operand(), " ")
                        .separated(choice.branches(), " ", out::node)
                        .optional(" ELSE ", choice.otherwise(), "")
                        .add(" END");
            case Cast cast -> cast(cast);
            case Interval interval -> interval(interval);
            case Call call -> call(call);
            case SpecialCall call ->
                out.add(call.name() + "(")
                        .words(call.parts(), this::specialPart)
                        .add(")");
            case MarkedArgument argument ->
                out.addIf(argument.variadic(), "VARIADIC ")
                        .optionalName("", argument.name())
                        .addIf(argument.name() != null, " => ")
                        .node(argument.value());
            case Subscript subscript ->
                enclosed(subscript.operand(), !(subscript.operand() instanceof ColumnReference))
                        .separated(subscript.indexes(), "", out::node);
            case FieldSelection selection ->
                enclosed(selection.operand(), true)
                        .optionalName(".", selection.field())
                        .addIf(selection.field() == null, ".*");
            case Collate collate ->
                operand(collate.operand(), Precedence.CAST).add(" COLLATE ").keywordPath(collate.collation());
            case GroupingSets sets ->
                out.add(sets.keywords() + " (").list(sets.items()).add(")");
        };
    }

    private String literal(Literal literal) {
        return switch (literal.kind()) {
            case TEXT -> out.grammar().textLiteral(literal.value());
            case BITS -> "B'" + literal.value() + "'";
            case HEX -> "X'" + literal.value() + "'";
            case BOOLEAN ->
                out.grammar().has(Feature.BOOLEANS)
                        ? literal.value()
                        : literal.value().equals("TRUE") ? "1" : "0";
            case NUMBER, NULL -> literal.value();
        };
    }

    private SqlWriter unary(Unary unary) {
        boolean not = unary.operator().equals("NOT");
        out.add(unary.operator()).addIf(not, " ");
        return operand(unary.operand(), Precedence.CAST);
    }

    /** A chain such as {@code a + b + c} leans left, and is written in a loop so that its length costs no stack. */
    private SqlWriter binary(Binary last) {
        Deque<Binary> chain = new ArrayDeque<>(List.of(last));
        while (chain.getFirst().left() instanceof Binary left
                && precedence(left).isAtLeast(loosestOnLeft(chain.getFirst()))) {
            chain.addFirst(left);
        }
        operand(chain.getFirst().left(), loosestOnLeft(chain.getFirst()));
        for (Binary link : chain) {
            out.add(" " + link.operator() + " ");
            operand(
                    link.right(),
                    precedence(link).isAtLeast(VALUE) ? precedence(link).tighter() : VALUE);
        }
        return out;
    }

    /** Readers expect {@code ||} to bind more loosely than {@code ->>}, and it does not. */
    private Precedence loosestOnLeft(Binary binary) {
        Precedence precedence = precedence(binary);
        boolean mixed = precedence == Precedence.OTHER
                && binary.left() instanceof Binary left
                && left.operator().equals("||") != binary.operator().equals("||");
        return mixed ? precedence.tighter() : precedence.isAtLeast(VALUE) ? precedence : VALUE;
    }

    private SqlWriter subject(Expression operand, boolean negated) {
        return operand(operand, VALUE).add(negated ? " NOT " : " ");
    }

    private SqlWriter between(Between between) {
        subject(between.operand(), between.negated()).add(between.symmetric() ? "BETWEEN SYMMETRIC " : "BETWEEN ");
        // The lower bound takes fewer kinds of expression than the upper one: no COLLATE and no AT TIME ZONE.
        boolean plain = Trees.findOutsideSubqueries(between.low(), Expression.class).stream()
                .map(this::precedence)
                .noneMatch(precedence -> precedence == Precedence.TIME_ZONE || precedence == Precedence.COLLATION);
        operand(between.low(), plain ? VALUE : Precedence.CAST).add(" AND ");
        return operand(between.high(), VALUE);
    }

    private SqlWriter like(Like like) {
        subject(like.operand(), like.negated()).add(like.operator() + " ");
        operand(like.pattern(), VALUE);
        if (like.escape() != null) {
            out.add(" ESCAPE ");
            operand(like.escape(), Precedence.CAST);
        }
        return out;
    }

    private SqlWriter quantified(Quantified quantified) {
        Precedence precedence = out.grammar().vocabulary().precedence(quantified.operator());
        operand(quantified.operand(), precedence.isAtLeast(VALUE) ? precedence.tighter() : VALUE);
        out.add(" " + quantified.operator()).add(quantified.all() ? " ALL " : " ANY ");
        return enclosed(quantified.candidates(), !(quantified.candidates() instanceof Subquery));
    }

    private SqlWriter cast(Cast cast) {
        return switch (cast.style()) {
            case CAST, TRY_CAST ->
                out.add(cast.style() + "(")
                        .node(cast.operand())
                        .add(" AS ")
                        .node(cast.type())
                        .add(")");
            case POSTFIX -> operand(cast.operand(), Precedence.CAST).add("::").node(cast.type());
            case PREFIX -> out.node(cast.type()).add(" ").node(cast.operand());
        };
    }

    private SqlWriter interval(Interval interval) {
        out.add("INTERVAL ");
        return operand(interval.amount(), Precedence.SIGN)
                .addIf(!interval.unit().isEmpty(), " " + interval.unit());
    }

    private SqlWriter call(Call call) {
        out.keywordPath(call.name())
                .add("(")
                .addIf(call.distinct(), "DISTINCT ")
                .list(call.arguments());
        out.optional(" ORDER BY ", call.orderBy(), "")
                .optional(" SEPARATOR ", call.separator(), "")
                .add(")");
        out.optional(" WITHIN GROUP (ORDER BY ", call.withinGroup(), ")")
                .optional(" FILTER (WHERE ", call.filter(), ")");
        Window over = call.over();
        boolean named = over != null
                && over.base() != null
                && over.partitionBy().isEmpty()
                && over.orderBy().isEmpty()
                && over.frame() == null;
        return over != null && named ? out.optionalName(" OVER ", over.base()) : out.optional(" OVER ", over, "");
    }

    private void specialPart(Node part) {
        if (part instanceof Expression expression) {
            enclosed(expression, !precedence(expression).isAtLeast(VALUE) || expression instanceof Collate);
        } else {
            out.node(part);
        }
    }

    private SqlWriter operand(Expression operand, Precedence loosest) {
        return enclosed(operand, !precedence(operand).isAtLeast(loosest));
    }

    private SqlWriter enclosed(Expression expression, boolean parentheses) {
        out.addIf(parentheses, "(");
        return write(expression).addIf(parentheses, ")");
    }

    private Precedence precedence(Expression expression) {
        return switch (expression) {
            case Logical logical -> logical.operator() == Logical.Operator.AND ? Precedence.AND : Precedence.OR;
            case Unary unary -> {
                Precedence precedence = out.grammar().prefixPrecedence(unary.operator());
                yield precedence == Precedence.OTHER ? Precedence.PATTERN : precedence;
            }
            case Binary binary -> out.grammar().vocabulary().precedence(binary.operator());
            case IsTest test -> Precedence.IS;
            case Quantified quantified -> Precedence.COMPARISON;
            case Between between -> Precedence.PATTERN;
            case InList in -> Precedence.PATTERN;
            case InQuery in -> Precedence.PATTERN;
            case Like like -> Precedence.PATTERN;
            case Collate collate -> Precedence.COLLATION;
            case Cast cast when cast.style() == Cast.Style.POSTFIX -> Precedence.CAST;
            case Literal literal
            when literal.kind() == Literal.Kind.NUMBER && literal.value().startsWith("-") -> Precedence.SIGN;
            default -> Precedence.PRIMARY;
        };
    }
}
