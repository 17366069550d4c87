package dev.plainquery.model.remote;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Bounds a whole HTTP exchange. The client's own timeout ends with the headers, and a body may never end. */
public final class TimeLimit {

    private TimeLimit() {}

    /** Runs the work on a thread of its own, which is interrupted when time is up or the caller is interrupted. */
    public static <T> T call(Duration wait, Callable<T> work) throws ExecutionException, TimeoutException {
        FutureTask<T> task = new FutureTask<>(work);
        Thread.startVirtualThread(task);
        try {
            return task.get(wait.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw new TimeoutException("The wait was interrupted");
        } finally {
            task.cancel(true);
        }
    }
}
