package dev.plainquery.sql.names;

import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import java.util.List;

/**
 * A name that means nothing, or more than one thing, where it stands.
 *
 * @param node the table reference, column reference or star, or the join whose {@code USING} holds the name
 */
public record Unresolved(Kind kind, Node node, List<Name> name, Scope scope) {
    public enum Kind {
        TABLE,
        QUALIFIER,
        COLUMN,
        AMBIGUOUS
    }
}
