package dev.plainquery.sqlgen.research;

import dev.plainquery.catalog.TableName;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * What to research.
 *
 * @param question the words that may name stored values
 * @param context other words that tell which tables are meant: instructions, earlier questions, a failed query's names
 * @param tables those that must be offered, whatever search finds
 */
public record Focus(String question, String context, List<TableName> tables) {
    public static Focus on(String question) {
        return new Focus(question, "", List.of());
    }

    public Focus plus(String moreContext, Collection<TableName> moreTables) {
        return new Focus(
                question,
                context + "\n" + moreContext,
                Stream.concat(moreTables.stream(), tables.stream()).distinct().toList());
    }
}
