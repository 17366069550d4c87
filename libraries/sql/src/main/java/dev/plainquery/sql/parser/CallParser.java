package dev.plainquery.sql.parser;

import dev.plainquery.sql.dialect.CallForm;
import dev.plainquery.sql.dialect.CallForm.Slot;
import dev.plainquery.sql.dialect.Precedence;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.MarkedArgument;
import dev.plainquery.sql.tree.Expression.SpecialCall;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.Frame;
import dev.plainquery.sql.tree.Part.FrameBound;
import dev.plainquery.sql.tree.Part.Keyword;
import dev.plainquery.sql.tree.Part.NamedWindow;
import dev.plainquery.sql.tree.Part.SortKey;
import dev.plainquery.sql.tree.Part.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads function calls and their windows. */
final class CallParser {
    private static final Keyword COMMA = new Keyword(",");
    private static final Set<String> WINDOW_CLAUSES = Set.of("PARTITION", "ROWS", "RANGE", "GROUPS");

    private final Cursor cursor;
    private final ExpressionParser expressions;

    CallParser(Cursor cursor, ExpressionParser expressions) {
        this.cursor = cursor;
        this.expressions = expressions;
    }

    /** Reads from the opening parenthesis on. */
    Expression call(List<Name> name) {
        CallForm form = name.size() == 1 && !name.getFirst().quoted()
                ? cursor.grammar().vocabulary().callForms().get(name.getFirst().lowerCase())
                : null;
        if (form != null) {
            return special(name.getFirst().lowerCase(), cursor.parenthesized(() -> parts(form)));
        }
        Call call = cursor.parenthesized(() -> inside(name));
        List<SortKey> withinGroup =
                cursor.accept("WITHIN", "GROUP") ? cursor.parenthesized(expressions::orderBy) : List.of();
        Expression filter = cursor.at("FILTER", "(") ? filter() : null;
        return new Call(
                name, call.distinct(), call.arguments(), call.orderBy(), call.separator(), withinGroup, filter, over());
    }

    private Call inside(List<Name> name) {
        boolean distinct = cursor.acceptPhrase("ALL", "DISTINCT").equals(Optional.of("DISTINCT"));
        List<Expression> arguments;
        if (cursor.accept("*")) {
            arguments = List.of(new Star(List.of()));
        } else {
            arguments = cursor.at(")") ? List.of() : cursor.commaSeparated(this::argument);
        }
        List<SortKey> orderBy = expressions.orderBy();
        Literal separator =
                cursor.accept("SEPARATOR") ? Literal.text(cursor.expect(Token.Kind.TEXT, "a string")) : null;
        return new Call(name, distinct, arguments, orderBy, separator, List.of(), null, null);
    }

    private Expression argument() {
        boolean variadic = cursor.accept("VARIADIC");
        Name name = null;
        if (cursor.peek(1).is("=>") || cursor.peek(1).is(":=")) {
            name = cursor.label();
            cursor.next();
        }
        Expression value = expressions.expression();
        return variadic || name != null ? new MarkedArgument(variadic, name, value) : value;
    }

    /** The database checks the order of the keywords; what matters here is that each part is understood. */
    private List<Node> parts(CallForm form) {
        Precedence loosest = form.keywords().containsKey("IN") ? Precedence.PATTERN.tighter() : Precedence.OR;
        List<Node> parts = new ArrayList<>();
        Slot slot = form.first();
        while (!cursor.at(")")) {
            boolean afterValue = !parts.isEmpty() && !(parts.getLast() instanceof Keyword);
            boolean mayBeKeyword = afterValue || cursor.isReserved(cursor.peek()) || endsParts(cursor.peek(1), parts);
            if (cursor.accept(",")) {
                parts.add(COMMA);
                slot = form.keywords().getOrDefault(",", Slot.EXPRESSION);
            } else if (mayBeKeyword && cursor.peek().isAny(form.keywords().keySet())) {
                slot = form.keywords().getOrDefault(cursor.peek().text(), Slot.EXPRESSION);
                parts.add(new Keyword(cursor.next().text()));
            } else if (afterValue) {
                throw cursor.expected("\")\"");
            } else {
                parts.add(part(slot, loosest));
                slot = Slot.EXPRESSION;
            }
        }
        return List.copyOf(parts);
    }

    /** The last word of a phrase such as {@code NULL ON ERROR}. */
    private static boolean endsParts(Token next, List<Node> parts) {
        return next.is(")") && !parts.isEmpty() && parts.getLast().equals(new Keyword("ON"));
    }

    private Node part(Slot slot, Precedence loosest) {
        return switch (slot) {
            case EXPRESSION -> expressions.expression(loosest);
            case TYPE -> expressions.types().typeName();
            case WORD ->
                cursor.at(Token.Kind.TEXT)
                        ? Literal.text(cursor.next().text())
                        : new Keyword(cursor.expect(Token.Kind.WORD, "a word"));
        };
    }

    /** With nothing but expressions and commas, it is an ordinary call after all. */
    private static Expression special(String name, List<Node> parts) {
        List<Node> values = parts.stream().filter(part -> !part.equals(COMMA)).toList();
        boolean ordinary =
                values.stream().allMatch(Expression.class::isInstance) && parts.size() == 2 * values.size() - 1;
        return ordinary || parts.isEmpty()
                ? Call.of(name, values.stream().map(Expression.class::cast).toArray(Expression[]::new))
                : new SpecialCall(name, parts);
    }

    private Expression filter() {
        cursor.next();
        return cursor.parenthesized(() -> {
            cursor.expect("WHERE");
            return expressions.expression();
        });
    }

    private @Nullable Window over() {
        if (!cursor.accept("OVER")) {
            return null;
        }
        return cursor.at("(")
                ? cursor.parenthesized(this::window)
                : new Window(cursor.name(), List.of(), List.of(), null);
    }

    NamedWindow namedWindow() {
        Name name = cursor.name();
        cursor.expect("AS");
        return new NamedWindow(name, cursor.parenthesized(this::window));
    }

    private Window window() {
        Name base = cursor.atName() && !cursor.peek().isAny(WINDOW_CLAUSES) ? cursor.name() : null;
        List<Expression> partitionBy =
                cursor.accept("PARTITION", "BY") ? cursor.commaSeparated(expressions::expression) : List.of();
        List<SortKey> orderBy = expressions.orderBy();
        Frame frame =
                cursor.acceptPhrase("ROWS", "RANGE", "GROUPS").map(this::frame).orElse(null);
        return new Window(base, partitionBy, orderBy, frame);
    }

    private Frame frame(String unit) {
        boolean between = cursor.accept("BETWEEN");
        FrameBound start = bound();
        FrameBound end = null;
        if (between) {
            cursor.expect("AND");
            end = bound();
        }
        String exclusion =
                cursor.accept("EXCLUDE") ? cursor.expectPhrase("CURRENT ROW", "GROUP", "TIES", "NO OTHERS") : null;
        return new Frame(unit, start, end, exclusion);
    }

    private FrameBound bound() {
        return cursor.acceptPhrase("UNBOUNDED PRECEDING", "UNBOUNDED FOLLOWING", "CURRENT ROW")
                .map(keywords -> new FrameBound(null, keywords))
                .orElseGet(
                        () -> new FrameBound(expressions.expression(), cursor.expectPhrase("PRECEDING", "FOLLOWING")));
    }
}
