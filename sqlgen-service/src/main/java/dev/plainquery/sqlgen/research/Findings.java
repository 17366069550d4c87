package dev.plainquery.sqlgen.research;

import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Table;
import dev.plainquery.sqlgen.values.ValueMatch;
import java.util.List;
import java.util.Set;

/**
 * What research found for one question, all of it within the caller's view.
 *
 * @param needed the tables that the question's words and values point at, and the bridge tables between them
 * @param likely other tables, the likeliest first
 * @param joins the shortest paths between the needed tables
 * @param bridged whether those paths pass through a table that nothing in the question points at
 * @param words the search words of the question and its context
 */
public record Findings(
        List<Table> needed,
        List<Table> likely,
        List<Relationship> joins,
        boolean bridged,
        List<ValueMatch> values,
        List<GlossaryEntry> terms,
        Set<String> words) {}
