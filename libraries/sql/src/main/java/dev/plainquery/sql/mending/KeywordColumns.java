package dev.plainquery.sql.mending;

import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.SystemValue;
import dev.plainquery.sql.tree.Trees;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads a bare {@code user} as the column of that name, where a table of the query has one. */
final class KeywordColumns implements Pass {
    @Override
    public void propose(ResolvedQuery resolved, Edits edits) {
        Set<String> harmless = resolved.grammar().vocabulary().harmlessFunctions();
        for (SystemValue value : Trees.find(resolved.query(), SystemValue.class)) {
            String word = value.keyword().toLowerCase(Locale.ROOT);
            if (harmless.contains(word)) {
                continue;
            }
            List<String> columns = resolved.sources().stream()
                    .flatMap(source -> source.columns().stream())
                    .map(ResolvedColumn::name)
                    .filter(word::equalsIgnoreCase)
                    .distinct()
                    .toList();
            Likeness.only(columns)
                    .ifPresent(name -> edits.replace(value, ColumnReference.of(name), Fix.Kind.COLUMN_NAME, word));
        }
    }
}
