package dev.plainquery.sql.render;

import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.tree.Node;

/** Writes a tree as SQL, one clause to a line. */
public final class SqlRenderer {
    private final Grammar grammar;

    public SqlRenderer(Grammar grammar) {
        this.grammar = grammar;
    }

    public String render(Node node) {
        return new SqlWriter(grammar).node(node).toString();
    }
}
