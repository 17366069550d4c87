package dev.plainquery.executor.queries;

import dev.plainquery.events.QueryPaused;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.query.Fix;
import java.util.List;

/** What came of trying a draft's candidates. */
sealed interface Outcome {
    /** Every candidate failed; this is the first. */
    record Failed(String sql, List<Fix> fixes, SqlError error) implements Outcome {}

    record Paused(QueryPaused event) implements Outcome {}

    /** Only SQL was asked for. */
    record Checked(Candidate candidate) implements Outcome {}

    /** @param divided whether another candidate gave another result */
    record Ran(Election.Party winner, boolean divided) implements Outcome {}
}
