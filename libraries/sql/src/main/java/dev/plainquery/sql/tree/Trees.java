package dev.plainquery.sql.tree;

import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Walks and rewrites any tree. A rewrite keeps the identity of every node that it does not change. */
public final class Trees {
    private Trees() {}

    public static List<Node> children(Node node) {
        return NodeShape.of(node).children(node);
    }

    /** Visits parents before children, and goes below a node only if the visitor returns true. */
    public static void walk(Node root, Predicate<Node> visitor) {
        if (visitor.test(root)) {
            for (Node child : children(root)) {
                walk(child, visitor);
            }
        }
    }

    /** The nodes of a type at any depth, the root included. */
    public static <T> List<T> find(Node root, Class<T> type) {
        return find(root, type, node -> true);
    }

    /** As {@link #find}, without entering subqueries. */
    public static <T> List<T> findOutsideSubqueries(Node root, Class<T> type) {
        return find(root, type, node -> same(node, root) || !(node instanceof SqlQuery));
    }

    private static <T> List<T> find(Node root, Class<T> type, Predicate<Node> enters) {
        List<T> found = new ArrayList<>();
        walk(root, node -> {
            if (type.isInstance(node)) {
                found.add(type.cast(node));
            }
            return enters.test(node);
        });
        return found;
    }

    /** Replaces each node, children first, with what the rule returns for it. */
    public static SqlQuery rewrite(SqlQuery query, UnaryOperator<Node> rule) {
        return (SqlQuery) rewrite(query, (original, rebuilt) -> rule.apply(rebuilt));
    }

    public static Expression rewrite(Expression expression, UnaryOperator<Node> rule) {
        return (Expression) rewrite(expression, (original, rebuilt) -> rule.apply(rebuilt));
    }

    /**
     * The rule gets each node as it was, which is what a resolution knows, and as it is with its children rewritten.
     * It returns the second to change nothing.
     */
    public static Node rewrite(Node node, BinaryOperator<Node> rule) {
        NodeShape shape = NodeShape.of(node);
        List<Node> children = shape.children(node);
        boolean changed = false;
        for (int position = 0; position < children.size(); position++) {
            Node rewritten = rewrite(children.get(position), rule);
            changed |= !same(rewritten, children.set(position, rewritten));
        }
        return rule.apply(node, changed ? shape.withChildren(node, children) : node);
    }

    /** Counted level by level, so that it is safe on a tree too tall for recursion. */
    public static int height(Node root) {
        int height = 0;
        for (List<Node> level = List.of(root); !level.isEmpty(); height++) {
            List<Node> below = new ArrayList<>();
            level.forEach(node -> below.addAll(children(node)));
            level = below;
        }
        return height;
    }

    /** Whether these are one node, and not merely two that read alike. */
    @SuppressWarnings("ReferenceEquality") // The same text in two places can mean two things.
    public static boolean same(Node first, Node second) {
        return first == second;
    }
}
