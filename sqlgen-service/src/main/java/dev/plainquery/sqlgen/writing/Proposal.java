package dev.plainquery.sqlgen.writing;

import dev.plainquery.model.Template;
import dev.plainquery.sqlgen.planner.Outcome;
import java.util.Map;

/** The rule planner's query, for the model to keep or correct. Checking a query is easier than writing one. */
record Proposal(Outcome.Planned planned, QueryTexts texts) {
    private static final Template TASK = Template.named(Proposal.class, "proposal.txt");

    String task() {
        return TASK.fill(Map.of("sql", planned.sql()));
    }

    boolean isKeptBy(String sql) {
        return sql.equals(planned.sql()) || texts.canonical(sql).equals(texts.canonical(planned.sql()));
    }
}
