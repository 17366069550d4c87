package dev.plainquery.events;

import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;
import dev.plainquery.events.query.Warning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The query passed the guard and, unless only SQL was asked for, ran.
 *
 * @param sql the query as shown to the caller, which holds no policy
 * @param tables the tables it reads
 * @param resultId where Redis holds the rows; null when the query was only checked
 * @param warnings the draft's and the executor's
 */
public record ExecutionSucceeded(
        Query query,
        Trail trail,
        Draft draft,
        String sql,
        String explanation,
        List<String> tables,
        @Nullable String resultId,
        int rowCount,
        List<Warning> warnings)
        implements FinalEvent {
    /** The attempt that passed. Its SQL names virtual tables unexpanded: the form to remember and to show a model. */
    public Attempt passed() {
        return trail.attempts().isEmpty()
                ? new Attempt(sql, null, List.of(), null)
                : trail.attempts().getLast();
    }

    @Override
    public Topic topic() {
        return Topic.EXECUTION_SUCCEEDED;
    }
}
