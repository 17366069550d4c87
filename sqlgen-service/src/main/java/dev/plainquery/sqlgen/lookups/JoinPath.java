package dev.plainquery.sqlgen.lookups;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.sqlgen.joins.JoinPaths;
import dev.plainquery.sqlgen.research.ViewIndexes;
import java.util.List;

/**
 * The fewest joins that connect some tables.
 *
 * @param tables those asked for that could be reached, and the bridge tables between them
 * @param unreached those with no path from the first
 */
public record JoinPath(List<String> tables, List<Join> joins, List<String> unreached) {
    private static final int MOST_TABLES = 20;
    private static final int LONGEST_PATH = 8;

    public record Join(
            String from,
            List<String> fromColumns,
            String to,
            List<String> toColumns,
            boolean declared,
            String condition) {}

    static JoinPath between(ViewIndexes indexes, List<String> labels) {
        if (labels.size() < 2 || labels.size() > MOST_TABLES) {
            throw new FailureException(
                    ErrorCode.INVALID_REQUEST,
                    "Name from 2 to " + MOST_TABLES + " tables.",
                    "For example: ?table=customers&table=products");
        }
        Catalog catalog = indexes.catalog();
        List<TableName> wanted = labels.stream()
                .map(label -> catalog.labelled(label)
                        .orElseThrow(() -> new FailureException(
                                ErrorCode.NOT_FOUND,
                                "There is no table called \"" + label + "\".",
                                "The connection's catalog lists them."))
                        .name())
                .toList();
        JoinPaths.JoinTree tree = new JoinPaths(catalog).connecting(wanted, LONGEST_PATH);
        return new JoinPath(
                tree.tables().stream().map(catalog::label).toList(),
                tree.joins().stream()
                        .map(join -> new Join(
                                catalog.label(join.from()),
                                join.fromColumns(),
                                catalog.label(join.to()),
                                join.toColumns(),
                                join.declared(),
                                indexes.spelling().condition(join)))
                        .toList(),
                tree.unreached().stream().map(catalog::label).toList());
    }
}
