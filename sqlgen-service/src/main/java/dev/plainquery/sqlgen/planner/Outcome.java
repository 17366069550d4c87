package dev.plainquery.sqlgen.planner;

import dev.plainquery.catalog.TableName;
import dev.plainquery.events.query.Reply;
import java.util.List;

/** What the rule planner made of a question. */
public sealed interface Outcome {
    /**
     * @param explanation how the question was read, in plain words
     * @param meaning the question in full, such that it stands with no conversation
     * @param plan what a follow-up needs, as JSON
     */
    record Planned(String sql, String explanation, String meaning, String plan, List<TableName> tables)
            implements Outcome {}

    /** The reply's choices are questions that the planner answers as they stand. */
    record Declined(Reply reply) implements Outcome {}
}
