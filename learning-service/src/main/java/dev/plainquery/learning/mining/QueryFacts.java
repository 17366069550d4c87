package dev.plainquery.learning.mining;

import dev.plainquery.catalog.TableName;
import dev.plainquery.store.lessons.ProblemKind;
import dev.plainquery.store.lessons.Reuse;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a query does with the tables of a view.
 *
 * @param columns every table that it reads, with the columns that it reads of each
 * @param measures the columns of numbers that it aggregates
 * @param labels the result columns that are one column, or an aggregate of it, under another name
 * @param picks each comparison of a text column with a literal for equality
 */
public record QueryFacts(
        Map<TableName, Set<String>> columns,
        Set<Place> measures,
        Map<String, Place> labels,
        List<Reuse.Slot> picks,
        ProblemKind problem) {
    public record Place(TableName table, String column) {}

    Stream<Place> places() {
        return columns.entrySet().stream()
                .flatMap(read -> read.getValue().stream().map(column -> new Place(read.getKey(), column)));
    }
}
