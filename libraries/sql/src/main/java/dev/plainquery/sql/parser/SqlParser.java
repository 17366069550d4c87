package dev.plainquery.sql.parser;

import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Trees;
import java.util.function.Consumer;

/** Reads SQL into a tree. Each method throws {@link RejectedSqlException} for anything but what it names. */
public final class SqlParser {
    /** Passes recurse over the tree, and a chain such as {@code a + b + c} adds a level for each link. */
    private static final int TALLEST_TREE = 1000;

    private final Grammar grammar;

    public SqlParser(Grammar grammar) {
        this.grammar = grammar;
    }

    /** Exactly one query. */
    public SqlQuery query(String sql) {
        return bounded(new QueryParser(new Cursor(sql, grammar, null), false).statement());
    }

    /** As {@link #query}, but also reads another database's quoting and row limit, and reports each that it met. */
    public SqlQuery lenientQuery(String sql, Consumer<Fix> fixes) {
        return bounded(new QueryParser(new Cursor(sql, grammar, fixes), false).statement());
    }

    /** Exactly one expression. */
    public Expression expression(String sql) {
        return expression(sql, false);
    }

    /** One expression that may hold {@code :name} parameters. */
    public Expression template(String sql) {
        return expression(sql, true);
    }

    private Expression expression(String sql, boolean parameters) {
        Cursor cursor = new Cursor(sql, grammar, null);
        Expression expression =
                new QueryParser(cursor, parameters).expressions().expression();
        cursor.expect(Token.Kind.END, "the end of the expression");
        return bounded(expression);
    }

    static <T extends Node> T bounded(T tree) {
        if (Trees.height(tree) > TALLEST_TREE) {
            throw RejectedSqlException.excessive("The query chains more than " + TALLEST_TREE + " operators or joins.");
        }
        return tree;
    }
}
