package dev.plainquery.sql.render;

import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.tree.Node;

/** Writes a tree as SQL, one clause to a line. */
public final class SqlRenderer {
    private final Grammar grammar;

    public SqlRenderer(Grammar grammar) {
        this.grammar = grammar;
    }

    public String render(Node node) {
        try {
            return new SqlWriter(grammar).node(node).toString();
        } catch (StackOverflowError tooTall) {
            // The parser bounds a tree's height, but what a level costs here depends on its kind and on the compiler.
            throw RejectedSqlException.excessive("The query is nested too deeply.");
        }
    }
}
