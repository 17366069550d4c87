package dev.plainquery.executor.queries;

import dev.plainquery.sql.guard.GuardedQuery;

/**
 * A query that has passed the guard.
 *
 * @param votes how many of the draft's candidates came to this text
 */
record Candidate(GuardedQuery guarded, int votes) {}
