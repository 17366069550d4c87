package dev.plainquery.sql.documents;

import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.Relation.FunctionTable;
import java.util.Optional;

/** How a query that was written by hand reaches into JSON in one database. */
public interface JsonOperators {
    /** Empty for an expression that does not follow fixed keys into JSON. */
    Optional<Extraction> extraction(Expression expression);

    /** An extraction that gives the same type as the one written, from another place. */
    Expression redirected(Expression written, Extraction meant);

    /** The JSON array whose elements a function gives as rows, in its first column; empty for any other function. */
    Optional<Expression> unnested(FunctionTable table);

    /** The rows of an array's elements, and none where something else stands in its place. Empty if no item of a list in {@code FROM} gives them. */
    Optional<FunctionTable> unnest(Extraction array, Alias alias);
}
