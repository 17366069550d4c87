package dev.plainquery.sql.parser;

import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.ArrayQuery;
import dev.plainquery.sql.tree.Expression.ArrayValue;
import dev.plainquery.sql.tree.Expression.Case;
import dev.plainquery.sql.tree.Expression.Cast;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Exists;
import dev.plainquery.sql.tree.Expression.FieldSelection;
import dev.plainquery.sql.tree.Expression.Interval;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Parameter;
import dev.plainquery.sql.tree.Expression.Row;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Expression.Subquery;
import dev.plainquery.sql.tree.Expression.Subscript;
import dev.plainquery.sql.tree.Expression.SystemValue;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.Index;
import dev.plainquery.sql.tree.Part.TypeName;
import dev.plainquery.sql.tree.Part.When;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads what operators work on: literals, names, constructors and whatever is in parentheses. */
final class OperandParser {
    private final Cursor cursor;
    private final QueryParser queries;
    private final ExpressionParser expressions;
    private final boolean parameters;

    OperandParser(Cursor cursor, QueryParser queries, ExpressionParser expressions, boolean parameters) {
        this.cursor = cursor;
        this.queries = queries;
        this.expressions = expressions;
        this.parameters = parameters;
    }

    Expression operand() {
        return switch (cursor.peek().kind()) {
            case TEXT -> literal(Literal.Kind.TEXT);
            case NUMBER -> literal(Literal.Kind.NUMBER);
            case BITS -> literal(Literal.Kind.BITS);
            case HEX -> literal(Literal.Kind.HEX);
            case WORD -> word();
            case QUOTED_NAME, FOREIGN_NAME -> named();
            case PUNCTUATION ->
                parameters && cursor.accept(":") ? new Parameter(cursor.label().spelling()) : parenthesized();
            case OPERATOR, END -> throw cursor.expected("a value");
        };
    }

    private Literal literal(Literal.Kind kind) {
        return new Literal(kind, cursor.next().text());
    }

    private Expression parenthesized() {
        if (!cursor.at("(")) {
            throw cursor.expected("a value");
        }
        if (cursor.atSubquery()) {
            return selections(new Subquery(queries.subquery()));
        }
        List<Expression> items = expressions.parenthesizedList();
        return selections(items.size() == 1 ? items.getFirst() : new Row(false, items));
    }

    private Expression word() {
        Token token = cursor.peek();
        boolean opens = cursor.peek(1).is("(");
        if (token.is("NULL")) {
            return literal(Literal.Kind.NULL);
        }
        if (token.is("TRUE") || token.is("FALSE")) {
            return literal(Literal.Kind.BOOLEAN);
        }
        if (cursor.accept("CASE")) {
            return cursor.nested(this::choice);
        }
        if (opens && (token.is("CAST") || (token.is("TRY_CAST") && cursor.has(Feature.TRY_CAST)))) {
            return cast(Cast.Style.valueOf(cursor.next().text()));
        }
        if (opens && cursor.accept("EXISTS")) {
            return new Exists(queries.subquery());
        }
        if (opens && cursor.accept("ROW")) {
            return new Row(true, cursor.accept("(", ")") ? List.of() : expressions.parenthesizedList());
        }
        if (cursor.has(Feature.ARRAYS) && cursor.accept("ARRAY")) {
            return opens ? new ArrayQuery(queries.subquery()) : array();
        }
        if (token.is("INTERVAL") && atIntervalAmount()) {
            return interval();
        }
        if (cursor.grammar().vocabulary().systemValues().contains(token.lowerCase())
                && !cursor.peek(1).is(".")) {
            return systemValue();
        }
        if (expressions.types().atTypedText()) {
            TypeName type = expressions.types().typeName();
            return new Cast(literal(Literal.Kind.TEXT), type, Cast.Style.PREFIX);
        }
        return named();
    }

    private Expression systemValue() {
        Token first = cursor.next();
        if (cursor.accept("(", ")") && !cursor.has(Feature.CALLED_SYSTEM_VALUES)) {
            cursor.foreign(first, first.text());
        }
        return new SystemValue(
                first.text(), cursor.at("(") ? expressions.types().precision() : null);
    }

    private Expression named() {
        boolean called = cursor.peek(1).is("(");
        if (cursor.isReserved(cursor.peek()) && (cursor.at("SELECT") || (!called && !couldEndName(cursor.peek(1))))) {
            throw cursor.expected("a value");
        }
        List<Name> path = cursor.path(called ? cursor.label() : cursor.name());
        if (cursor.at("(")) {
            return expressions.calls().call(path);
        }
        return cursor.accept(".", "*") ? new Star(path) : selections(new ColumnReference(path));
    }

    /** A reserved word before one of these was more likely meant as a name than as the start of a clause. */
    private boolean couldEndName(Token next) {
        return switch (next.kind()) {
            case OPERATOR, PUNCTUATION, END -> true;
            case WORD -> cursor.isReserved(next);
            case QUOTED_NAME, FOREIGN_NAME, TEXT, BITS, HEX, NUMBER -> false;
        };
    }

    private Expression selections(Expression first) {
        Expression operand = first;
        while (true) {
            if (cursor.at("[")) {
                List<Index> indexes = new ArrayList<>();
                while (cursor.accept("[")) {
                    indexes.add(cursor.nested(this::index));
                }
                operand = new Subscript(operand, List.copyOf(indexes));
            } else if (cursor.has(Feature.ROW_VALUES) && cursor.accept(".")) {
                operand = new FieldSelection(operand, cursor.accept("*") ? null : cursor.label());
            } else {
                return operand;
            }
        }
    }

    private Index index() {
        Expression lower = cursor.at(":") ? null : expressions.expression();
        boolean slice = cursor.accept(":");
        Expression upper = slice && !cursor.at("]") ? expressions.expression() : null;
        cursor.expect("]");
        return new Index(lower, slice, upper);
    }

    private Expression array() {
        cursor.expect("[");
        List<Expression> items = cursor.at("]")
                ? List.of()
                : cursor.nested(() -> cursor.commaSeparated(() -> cursor.at("[") ? array() : expressions.expression()));
        cursor.expect("]");
        return new ArrayValue(items);
    }

    private Expression choice() {
        Expression operand = cursor.at("WHEN") ? null : expressions.expression();
        List<When> branches = new ArrayList<>();
        do {
            cursor.expect("WHEN");
            Expression condition = expressions.expression();
            cursor.expect("THEN");
            branches.add(new When(condition, expressions.expression()));
        } while (cursor.at("WHEN"));
        Expression otherwise = expressions.after("ELSE");
        cursor.expect("END");
        return new Case(operand, List.copyOf(branches), otherwise);
    }

    private Expression cast(Cast.Style style) {
        return cursor.parenthesized(() -> {
            Expression operand = expressions.expression();
            cursor.expect("AS");
            return new Cast(operand, expressions.types().typeName(), style);
        });
    }

    private boolean atIntervalAmount() {
        return cursor.has(Feature.INTERVAL_EXPRESSIONS)
                || cursor.peek(1).kind() == Token.Kind.TEXT
                || (cursor.peek(1).kind() == Token.Kind.NUMBER
                        && expressions.types().atUnit(2));
    }

    private Expression interval() {
        Token first = cursor.next();
        if (cursor.has(Feature.INTERVAL_EXPRESSIONS)) {
            return new Interval(
                    cursor.nested(expressions::expression), expressions.types().intervalUnit());
        }
        Token amount = cursor.next();
        String unit = expressions.types().intervalUnit();
        if (amount.kind() == Token.Kind.TEXT && !unit.equals("WEEK") && !unit.equals("QUARTER")) {
            return new Interval(Literal.text(amount.text()), unit);
        }
        String text = amount.text() + " " + unit.toLowerCase(Locale.ROOT);
        cursor.foreign(first, "INTERVAL " + cursor.grammar().textLiteral(text));
        return new Interval(Literal.text(text), "");
    }
}
