package dev.plainquery.sqlgen.lessons;

import dev.plainquery.catalog.TableName;
import dev.plainquery.events.query.Strategy;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The lessons that bear on one prompt. The caller may see all of it, and so may the model.
 *
 * @param notes sentences, most important first
 * @param tables the tables that the lessons point to, which the prompt should offer
 * @param strategy the way of mending that has worked best on this kind of error
 * @param disputed whether a person called an answer to this question, or to one nearly the same, wrong
 */
public record Advice(
        List<Example> examples,
        List<String> notes,
        Set<TableName> tables,
        @Nullable Strategy strategy,
        boolean disputed) {
    public static final Advice NONE = new Advice(List.of(), List.of(), Set.of(), null, false);

    /** A similar question and the query that answered it. */
    public record Example(String question, String sql, boolean verified) {}
}
