package dev.plainquery.sql.mending;

import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.render.SqlRenderer;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;

/** The changes that one pass wants made to a tree, and their record for the caller. */
final class Edits {
    private final SqlRenderer renderer;
    private final IdentityHashMap<Node, List<UnaryOperator<Node>>> changes = new IdentityHashMap<>();
    private final List<Fix> fixes = new ArrayList<>();

    Edits(Grammar grammar) {
        this.renderer = new SqlRenderer(grammar);
    }

    /** The change gets the node with its children already edited. */
    void change(Node node, UnaryOperator<Node> change) {
        changes.computeIfAbsent(node, key -> new ArrayList<>()).add(change);
    }

    void record(Fix.Kind kind, String written, String corrected) {
        fixes.add(new Fix(kind, written, corrected));
    }

    /** Whatever other edits are made inside the node. */
    void replace(Node node, Node replacement, Fix.Kind kind, String written) {
        change(node, rebuilt -> replacement);
        record(kind, written, spell(replacement));
    }

    String spell(List<Name> name) {
        return spell(new ColumnReference(name));
    }

    String spell(Node node) {
        return renderer.render(node).replace('\n', ' ');
    }

    boolean isEmpty() {
        return changes.isEmpty();
    }

    List<Fix> fixes() {
        return fixes;
    }

    SqlQuery applyTo(SqlQuery query) {
        return (SqlQuery) Trees.rewrite(query, (original, rebuilt) -> {
            Node changed = rebuilt;
            for (UnaryOperator<Node> change : changes.getOrDefault(original, List.of())) {
                changed = change.apply(changed);
            }
            return changed;
        });
    }
}
