package dev.plainquery.sql.parser;

import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.parser.Token.Kind;
import dev.plainquery.sql.tree.Name;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parser's place among the tokens. It never moves back, so parsing takes linear time. */
final class Cursor {
    private static final int DEEPEST_NESTING = 100;
    private static final Set<String> QUERY_STARTS = Set.of("SELECT", "WITH", "TABLE");
    private static final Set<String> AFTER_QUERY =
            Set.of(")", "UNION", "INTERSECT", "EXCEPT", "ORDER", "LIMIT", "OFFSET", "FETCH");

    private final String sql;
    private final Grammar grammar;
    private final @Nullable Consumer<Fix> fixes;
    private final List<Token> tokens;
    private final int[] closers;
    private int position;
    private int nesting;

    /** @param fixes hears of each piece of another database's syntax; without it, such syntax is an error */
    Cursor(String sql, Grammar grammar, @Nullable Consumer<Fix> fixes) {
        this.sql = sql;
        this.grammar = grammar;
        this.fixes = fixes;
        this.tokens = Lexer.tokens(sql, grammar);
        this.closers = new int[tokens.size()];
        Deque<Integer> open = new ArrayDeque<>();
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.get(index).is("(")) {
                open.push(index);
                closers[index] = tokens.size();
                requireShallow(open.size());
            } else if (tokens.get(index).is(")") && !open.isEmpty()) {
                closers[open.pop()] = index;
            }
        }
    }

    Grammar grammar() {
        return grammar;
    }

    boolean has(Feature feature) {
        return grammar.has(feature);
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(position + ahead, tokens.size() - 1));
    }

    Token next() {
        Token token = peek();
        position++;
        return token;
    }

    /** Whether these symbols come next, in this order. */
    boolean at(String... symbols) {
        for (int ahead = 0; ahead < symbols.length; ahead++) {
            if (!peek(ahead).is(symbols[ahead])) {
                return false;
            }
        }
        return true;
    }

    boolean at(Kind kind) {
        return peek().kind() == kind;
    }

    boolean accept(String... symbols) {
        boolean found = at(symbols);
        position += found ? symbols.length : 0;
        return found;
    }

    /** Takes the first of these phrases that comes next. */
    Optional<String> acceptPhrase(String... phrases) {
        for (String phrase : phrases) {
            if (phrase.startsWith(peek().text()) && accept(phrase.split(" "))) {
                return Optional.of(phrase);
            }
        }
        return Optional.empty();
    }

    String expectPhrase(String... phrases) {
        return acceptPhrase(phrases).orElseThrow(() -> expected(String.join(" or ", phrases)));
    }

    void expect(String symbol) {
        if (!accept(symbol)) {
            throw expected(Character.isLetter(symbol.charAt(0)) ? symbol : '"' + symbol + '"');
        }
    }

    String expect(Kind kind, String description) {
        if (!at(kind)) {
            throw expected(description);
        }
        return next().text();
    }

    /** Whether a query starts this many tokens ahead, and not a value or a join that merely begins with one. */
    boolean startsQuery(int ahead) {
        Token token = peek(ahead);
        if (token.is("(")) {
            return peek(closers[position + ahead] + 1 - position).isAny(AFTER_QUERY) && startsQuery(ahead + 1);
        }
        return token.isAny(QUERY_STARTS)
                || (token.is("VALUES") && peek(ahead + 1).is("("));
    }

    boolean atSubquery() {
        return at("(") && startsQuery(1);
    }

    <T> List<T> commaSeparated(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return List.copyOf(items);
    }

    <T> T parenthesized(Supplier<T> inside) {
        expect("(");
        T result = nested(inside);
        expect(")");
        return result;
    }

    <T> List<T> parenthesizedList(Supplier<T> item) {
        return parenthesized(() -> commaSeparated(item));
    }

    /** Everything that recurses without bound goes through here. */
    <T> T nested(Supplier<T> inside) {
        requireShallow(++nesting);
        T result = inside.get();
        nesting--;
        return result;
    }

    private static void requireShallow(int depth) {
        if (depth > DEEPEST_NESTING) {
            throw RejectedSqlException.excessive("The query is nested more than " + DEEPEST_NESTING + " levels deep.");
        }
    }

    boolean isReserved(Token token) {
        return token.kind() == Kind.WORD && grammar.vocabulary().reservedWords().contains(token.lowerCase());
    }

    boolean atName() {
        return peek().isName() && !isReserved(peek());
    }

    /** Not every database reserves the words that start a clause. */
    boolean atBareAlias() {
        boolean limit = (at("LIMIT") || at("OFFSET")) && peek(1).kind() == Kind.NUMBER;
        return atName() && !limit && !at("LOCK", "IN") && !peek(1).is("APPLY");
    }

    /** A name in a place where a reserved word needs quotes. */
    Name name() {
        Token token = peek();
        if (!isReserved(token)) {
            return label();
        }
        Name name = label();
        foreign(token, grammar.identifier(name.value()));
        return name;
    }

    /** A name in a place where any word will do. */
    Name label() {
        if (!peek().isName()) {
            throw expected("a name");
        }
        Token token = next();
        boolean quoted = token.kind() != Kind.WORD;
        String spelling = quoted ? token.text() : sql.substring(token.start(), token.end());
        Name name = new Name(grammar.readName(spelling, quoted), spelling, quoted);
        if (token.kind() == Kind.FOREIGN_NAME) {
            foreign(token, grammar.identifier(name.value()));
        }
        return name;
    }

    /** The dotted name that starts with this one. */
    List<Name> path(Name first) {
        List<Name> path = new ArrayList<>(List.of(first));
        while (at(".") && peek(1).isName()) {
            next();
            path.add(label());
        }
        return List.copyOf(path);
    }

    List<Name> optionalNames() {
        return at("(") ? parenthesizedList(this::name) : List.of();
    }

    /** Notes that the text from this token to the last one taken is not how this database writes it. */
    void foreign(Token first, String corrected) {
        int end = peek(-1).end();
        if (fixes == null) {
            throw SyntaxErrors.at(sql, first.start(), end, "this database writes it as " + corrected);
        }
        fixes.accept(new Fix(Fix.Kind.DIALECT, sql.substring(first.start(), end), corrected));
    }

    RejectedSqlException expected(String what) {
        return SyntaxErrors.at(sql, peek().start(), peek().end(), "expected " + what);
    }
}
