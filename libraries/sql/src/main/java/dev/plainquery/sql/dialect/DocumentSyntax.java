package dev.plainquery.sql.dialect;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.VirtualSource.Place;
import dev.plainquery.sql.documents.Count;
import dev.plainquery.sql.documents.JsonOperators;
import dev.plainquery.sql.documents.Sampling;
import java.util.List;

/**
 * How a database reads inside JSON. Each query may stand as a derived table. Those over a virtual table read only the
 * real columns that they need, name the base table with its schema, and raise no error whatever the documents hold.
 */
public interface DocumentSyntax {
    /** Whether the column may hold JSON. Where that is a text column, a sample has the last word. */
    boolean mayHoldDocuments(Column column);

    JsonOperators operators();

    /** A query for some documents, taken by turns from each shape of document that it scans. */
    String sample(Sampling sampling, Engine engine);

    /** A query for the distinct values at a place, as text, with null for documents that have none. */
    String kinds(Table base, Place place, int most);

    /** A query for one or more columns of a virtual table, each of its own type, and null where a value cannot be read. */
    String select(Table virtual, Table base, List<Column> columns);

    /** As {@link #select}, for the first rows only, with texts cut at a length. */
    String selectFirst(Table virtual, Table base, List<Column> columns, int rows, int longestText);

    /** A query for one row of counts over a virtual table. */
    String count(Table virtual, Table base, List<Count> counts);

    /** A query for one row: how many of a table's first rows there are, and then how many of them have each field. */
    String countPresent(Table virtual, Table base, List<Column> fields, int rows);

    /** A query for how often something else stands where the collection that gives a table's rows belongs. */
    String countUnreadableCollections(Table virtual, Table base, String name);
}
