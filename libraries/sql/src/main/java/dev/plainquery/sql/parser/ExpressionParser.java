package dev.plainquery.sql.parser;

import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.dialect.Precedence;
import dev.plainquery.sql.dialect.Vocabulary;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Between;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.Cast;
import dev.plainquery.sql.tree.Expression.Collate;
import dev.plainquery.sql.tree.Expression.InList;
import dev.plainquery.sql.tree.Expression.InQuery;
import dev.plainquery.sql.tree.Expression.IsTest;
import dev.plainquery.sql.tree.Expression.Like;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Expression.Quantified;
import dev.plainquery.sql.tree.Expression.Subquery;
import dev.plainquery.sql.tree.Expression.Unary;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.SortKey;
import dev.plainquery.sql.tree.Part.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads operators by precedence climbing. */
final class ExpressionParser {
    private static final Set<String> QUANTIFIERS = Set.of("ANY", "SOME", "ALL");
    private static final Set<String> PATTERN_WORDS = Set.of("IN", "BETWEEN", "LIKE");
    private static final String[] TESTS = {
        "NULL",
        "TRUE",
        "FALSE",
        "UNKNOWN",
        "JSON OBJECT",
        "JSON ARRAY",
        "JSON SCALAR",
        "JSON VALUE",
        "JSON",
        "DOCUMENT",
        "NORMALIZED",
        "NFC NORMALIZED",
        "NFD NORMALIZED",
        "NFKC NORMALIZED",
        "NFKD NORMALIZED"
    };

    private final Cursor cursor;
    private final QueryParser queries;
    private final Vocabulary vocabulary;
    private final TypeParser types;
    private final CallParser calls;
    private final OperandParser operands;

    ExpressionParser(Cursor cursor, QueryParser queries, boolean parameters) {
        this.cursor = cursor;
        this.queries = queries;
        this.vocabulary = cursor.grammar().vocabulary();
        this.types = new TypeParser(cursor);
        this.calls = new CallParser(cursor, this);
        this.operands = new OperandParser(cursor, queries, this, parameters);
    }

    TypeParser types() {
        return types;
    }

    CallParser calls() {
        return calls;
    }

    Expression expression() {
        return expression(Precedence.OR);
    }

    /** The expression after a keyword, if that keyword comes next. */
    @Nullable
    Expression after(String keyword) {
        return cursor.accept(keyword) ? expression() : null;
    }

    List<Expression> parenthesizedList() {
        return cursor.parenthesizedList(this::expression);
    }

    List<SortKey> orderBy() {
        return cursor.accept("ORDER", "BY") ? cursor.commaSeparated(this::sortKey) : List.of();
    }

    private SortKey sortKey() {
        Expression expression = expression();
        String direction =
                cursor.acceptPhrase("ASC", "DESC", "USING <", "USING >").orElse("ASC");
        Boolean nullsFirst = cursor.acceptPhrase("NULLS FIRST", "NULLS LAST")
                .map("NULLS FIRST"::equals)
                .orElse(null);
        return new SortKey(expression, direction.equals("DESC") || direction.equals("USING >"), nullsFirst);
    }

    /** An expression that holds no operator looser than this outside parentheses. */
    Expression expression(Precedence loosest) {
        Expression left = prefixed();
        for (Precedence next = upcoming(); next != null && next.isAtLeast(loosest); next = upcoming()) {
            left = extend(left, next);
        }
        return left;
    }

    private Expression prefixed() {
        if (!cursor.at("NOT") && !cursor.at(Token.Kind.OPERATOR)) {
            return operands.operand();
        }
        String operator = cursor.peek().text();
        boolean binaryOnly = !operator.equals("NOT")
                && !operator.equals("+")
                && !operator.equals("-")
                && (cursor.has(Feature.CUSTOM_OPERATORS)
                        ? vocabulary.precedence(operator) != Precedence.OTHER
                        : !operator.equals("~"));
        if (binaryOnly || operator.equals("?")) {
            throw cursor.expected("a value");
        }
        cursor.next();
        Precedence precedence = cursor.grammar().prefixPrecedence(operator);
        return new Unary(operator, cursor.nested(() -> expression(precedence.tighter())));
    }

    /** The precedence of the operator that comes next, if one does. */
    private @Nullable Precedence upcoming() {
        Token token = cursor.peek();
        if (token.kind() == Token.Kind.OPERATOR) {
            return vocabulary.precedence(token.is("==") ? "=" : token.text());
        }
        if (token.kind() != Token.Kind.WORD) {
            return token.is("::") ? Precedence.CAST : null;
        }
        return switch (token.text()) {
            case "OR" -> Precedence.OR;
            case "AND" -> Precedence.AND;
            case "IS", "ISNULL", "NOTNULL" -> Precedence.IS;
            case "OVERLAPS" -> Precedence.PATTERN;
            case "COLLATE" -> Precedence.COLLATION;
            case "AT" -> cursor.at("AT", "TIME", "ZONE") ? Precedence.TIME_ZONE : null;
            default ->
                atPatternWord(token.is("NOT") ? 1 : 0)
                        ? Precedence.PATTERN
                        : vocabulary.operators().get(token.text());
        };
    }

    private boolean atPatternWord(int ahead) {
        Token token = cursor.peek(ahead);
        return token.isAny(PATTERN_WORDS)
                || (token.is("SIMILAR") && cursor.peek(ahead + 1).is("TO"))
                || (token.kind() == Token.Kind.WORD && vocabulary.operators().get(token.text()) == Precedence.PATTERN);
    }

    private Expression extend(Expression left, Precedence precedence) {
        if (cursor.at("AND") || cursor.at("OR")) {
            return logical(left, precedence);
        }
        if (precedence == Precedence.IS) {
            return test(left);
        }
        if (precedence == Precedence.CAST) {
            return postfixCast(left);
        }
        if (cursor.accept("COLLATE")) {
            return new Collate(left, cursor.path(cursor.label()));
        }
        if (cursor.at("NOT") || atPatternWord(0)) {
            return pattern(left);
        }
        String operator = cursor.acceptPhrase("AT TIME ZONE").orElseGet(this::operator);
        return atQuantifier()
                ? quantified(left, operator)
                : new Binary(left, operator, expression(precedence.tighter()));
    }

    private String operator() {
        Token token = cursor.next();
        if (!token.is("==")) {
            return token.text();
        }
        cursor.foreign(token, "=");
        return "=";
    }

    private Expression postfixCast(Expression operand) {
        Token first = cursor.next();
        TypeName type = types.typeName();
        if (cursor.has(Feature.POSTFIX_CASTS)) {
            return new Cast(operand, type, Cast.Style.POSTFIX);
        }
        cursor.foreign(first, "CAST(... AS " + Name.spell(type.name()) + ")");
        return new Cast(operand, type, Cast.Style.CAST);
    }

    private Expression logical(Expression first, Precedence precedence) {
        String keyword = cursor.peek().text();
        List<Expression> chain = new ArrayList<>(List.of(first));
        while (cursor.accept(keyword)) {
            chain.add(expression(precedence.tighter()));
        }
        return new Logical(Logical.Operator.valueOf(keyword), List.copyOf(chain));
    }

    private Expression test(Expression operand) {
        Token keyword = cursor.next();
        if (!keyword.is("IS")) {
            return new IsTest(operand, keyword.is("NOTNULL"), "NULL");
        }
        boolean negated = cursor.accept("NOT");
        if (cursor.accept("DISTINCT", "FROM")) {
            String operator = negated ? "IS NOT DISTINCT FROM" : "IS DISTINCT FROM";
            return new Binary(operand, operator, expression(Precedence.IS.tighter()));
        }
        return new IsTest(operand, negated, cursor.acceptPhrase(TESTS).orElseThrow(() -> cursor.expected("NULL")));
    }

    private Expression pattern(Expression operand) {
        boolean negated = cursor.accept("NOT");
        if (cursor.accept("IN")) {
            return cursor.atSubquery()
                    ? new InQuery(operand, negated, queries.subquery())
                    : new InList(operand, negated, cursor.at(":") ? List.of(operands.operand()) : parenthesizedList());
        }
        Precedence tighter = Precedence.PATTERN.tighter();
        if (cursor.accept("BETWEEN")) {
            boolean symmetric = cursor.acceptPhrase("SYMMETRIC", "ASYMMETRIC").equals(Optional.of("SYMMETRIC"));
            Expression low = expression(tighter);
            cursor.expect("AND");
            return new Between(operand, negated, symmetric, low, expression(tighter));
        }
        String operator =
                cursor.acceptPhrase("SIMILAR TO").orElseGet(() -> cursor.next().text());
        if (atQuantifier()) {
            return quantified(operand, negated ? "NOT " + operator : operator);
        }
        Expression pattern = expression(tighter);
        return new Like(operand, negated, operator, pattern, cursor.accept("ESCAPE") ? expression(tighter) : null);
    }

    private boolean atQuantifier() {
        return cursor.peek().isAny(QUANTIFIERS) && cursor.peek(1).is("(");
    }

    private Expression quantified(Expression operand, String operator) {
        boolean all = cursor.next().is("ALL");
        Expression candidates =
                cursor.atSubquery() ? new Subquery(queries.subquery()) : cursor.parenthesized(this::expression);
        return new Quantified(operand, operator, all, candidates);
    }
}
