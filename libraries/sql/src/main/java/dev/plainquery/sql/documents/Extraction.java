package dev.plainquery.sql.documents;

import dev.plainquery.sql.tree.Expression;
import java.util.List;

/**
 * A value that a query takes out of JSON with the database's own operators.
 *
 * @param path the keys that it follows from the holder
 */
public record Extraction(Expression holder, List<String> path) {}
