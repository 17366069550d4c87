package dev.plainquery.catalog;

import java.util.List;

/**
 * Many rows of {@code from} refer to one row of {@code to}.
 *
 * @param declared true for a foreign key, false for one inferred from names and confirmed on the data
 */
public record Relationship(
        TableName from, List<String> fromColumns, TableName to, List<String> toColumns, boolean declared) {

    public List<String> columnsIn(TableName side) {
        return side.equals(from) ? fromColumns : toColumns;
    }

    public TableName other(TableName side) {
        return side.equals(from) ? to : from;
    }
}
