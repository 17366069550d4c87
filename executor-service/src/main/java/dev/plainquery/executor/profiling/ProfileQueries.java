package dev.plainquery.executor.profiling;

import dev.plainquery.catalog.Column;
import dev.plainquery.executor.profiling.KeyCandidates.Target;
import dev.plainquery.sql.dialect.Grammar;

/** The queries that profiling puts around a dialect's sample, in SQL that every database takes. */
final class ProfileQueries {
    private ProfileQueries() {}

    /** Each of a sampled column's values, and how many rows have it. */
    static String valueCounts(Grammar grammar, Column column, String sample) {
        return "SELECT %1$s, COUNT(*) AS uses FROM (%2$s) scanned GROUP BY %1$s"
                .formatted(grammar.identifier(column.name()), sample);
    }

    /** One row: how many values the sample has, how many rows they make with the key, and how many of those match. */
    static String keyMatches(Grammar grammar, Column column, String sample, Target target) {
        return """
                SELECT COUNT(DISTINCT referring.%1$s) AS sampled, COUNT(*) AS joined, COUNT(referred.%2$s) AS found
                FROM (SELECT DISTINCT %1$s FROM (%3$s) sampled WHERE %1$s IS NOT NULL) referring
                LEFT JOIN %4$s referred ON referred.%2$s = referring.%1$s""".formatted(
                        grammar.identifier(column.name()),
                        grammar.identifier(target.key().name()),
                        sample,
                        grammar.spell(target.table().name()));
    }
}
