package dev.plainquery.sql.parser;

import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.render.SqlRenderer;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Part.RowLimit;
import org.jspecify.annotations.Nullable;

/** Reads every database's way of limiting rows into one node. */
final class RowLimitParser {
    private final Cursor cursor;
    private final ExpressionParser expressions;

    RowLimitParser(Cursor cursor, ExpressionParser expressions) {
        this.cursor = cursor;
        this.expressions = expressions;
    }

    @Nullable
    RowLimit top() {
        if (!atTop()) {
            return null;
        }
        Token first = cursor.next();
        Expression count = cursor.at("(")
                ? cursor.parenthesized(expressions::expression)
                : new Literal(Literal.Kind.NUMBER, cursor.next().text());
        if (cursor.at("PERCENT") && !cursor.has(Feature.TOP)) {
            throw cursor.expected("a number of rows, in a LIMIT clause");
        }
        boolean percent = cursor.accept("PERCENT");
        RowLimit limit = new RowLimit(count, null, cursor.accept("WITH", "TIES"), percent);
        return cursor.has(Feature.TOP) ? limit : foreign(first, limit);
    }

    /** Where TOP is not a keyword, it may name a column or a function. */
    private boolean atTop() {
        if (!cursor.at("TOP")) {
            return false;
        }
        Token afterCount = cursor.peek(4);
        boolean itemFollows = afterCount.is("*") || (afterCount.isName() && !cursor.isReserved(afterCount));
        return cursor.peek(1).kind() == Token.Kind.NUMBER
                || (cursor.peek(1).is("(")
                        && (cursor.has(Feature.TOP) || (cursor.peek(3).is(")") && itemFollows)));
    }

    @Nullable
    RowLimit trailing() {
        Token first = cursor.peek();
        Expression offset = offset();
        Expression count = null;
        boolean withTies = false;
        boolean foreign = false;
        if (cursor.accept("LIMIT")) {
            foreign = cursor.has(Feature.TOP);
            count = cursor.accept("ALL") ? null : expressions.expression();
            if (offset == null && cursor.accept(",")) {
                foreign = !cursor.has(Feature.LIMIT_WITH_COMMA);
                offset = count;
                count = expressions.expression();
            }
        } else if (cursor.acceptPhrase("FETCH FIRST", "FETCH NEXT").isPresent()) {
            count = cursor.at("ROW") || cursor.at("ROWS") ? Literal.number(1) : expressions.expression();
            cursor.expectPhrase("ROWS", "ROW");
            withTies = cursor.expectPhrase("ONLY", "WITH TIES").equals("WITH TIES");
        }
        offset = offset == null ? offset() : offset;
        if (count == null && offset == null) {
            return null;
        }
        RowLimit limit = new RowLimit(count, offset, withTies, false);
        return foreign ? foreign(first, limit) : limit;
    }

    private @Nullable Expression offset() {
        Expression offset = expressions.after("OFFSET");
        if (offset != null) {
            cursor.acceptPhrase("ROWS", "ROW");
        }
        return offset;
    }

    private RowLimit foreign(Token first, RowLimit limit) {
        cursor.foreign(first, new SqlRenderer(cursor.grammar()).render(SqlParser.bounded(limit)));
        return limit;
    }
}
