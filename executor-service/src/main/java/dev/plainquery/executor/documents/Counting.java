package dev.plainquery.executor.documents;

import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Warning;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.database.Cancellation;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.sql.names.ResolvedQuery;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** The count of what a query's documents leave unreadable, which runs beside the query so as not to delay it. */
public final class Counting implements AutoCloseable {
    /** A key look-up in a huge table must not wait for a count that reads all of it. */
    private static final Duration LEAST_WAIT = Duration.ofSeconds(2);

    private static final Warning UNCOUNTED = new Warning(
            Warning.Code.UNREADABLE_VALUES,
            "Values in the documents that cannot be read count as missing. Whether there are any could not be checked in time.");

    private final Cancellation cancellation = new Cancellation();
    private final long startedAt = System.nanoTime();
    private final CompletableFuture<List<Warning>> counted;

    private Counting(DocumentWarnings warnings, Duration timeLimit) {
        counted = warnings.hasNothingToCount()
                ? CompletableFuture.completedFuture(List.of())
                : CompletableFuture.supplyAsync(
                        () -> warnings.count(new Limits(1, timeLimit, cancellation)), Thread::startVirtualThread);
    }

    /** Runs nothing for a query that reads no virtual table. */
    public static Counting start(GuardedDatabase database, ResolvedQuery query, Duration timeLimit) {
        return new Counting(new DocumentWarnings(database, query), timeLimit);
    }

    /** For when the query has ended: waits at most as long again as the query took. */
    public List<Warning> warnings() {
        long wait = Math.max(LEAST_WAIT.toNanos(), System.nanoTime() - startedAt);
        try {
            return counted.copy()
                    .completeOnTimeout(List.of(UNCOUNTED), wait, TimeUnit.NANOSECONDS)
                    .join();
        } catch (CompletionException failed) {
            if (failed.getCause() instanceof FailureException) {
                return List.of(UNCOUNTED);
            }
            throw failed;
        }
    }

    @Override
    public void close() {
        if (!counted.isDone()) {
            cancellation.request();
        }
    }
}
