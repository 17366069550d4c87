package dev.plainquery.executor.database;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.sql.dialect.engine.Session;
import java.time.Duration;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * A bounded set of sessions on one database. A borrower signs in itself when none is idle, so it learns at once why
 * that failed; a general-purpose pool would keep it waiting for a timeout, and run threads for every database.
 */
final class SessionPool {
    private static final Duration TRUSTED_WHILE_IDLE = Duration.ofSeconds(1);

    private final Credentials credentials;
    private final long bufferBytes;
    private final Semaphore permits;
    private final ConcurrentLinkedDeque<Idle> idle = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;

    private record Idle(Session session, long since) {
        boolean isOlderThan(Duration age) {
            return System.nanoTime() - since >= age.toNanos();
        }
    }

    SessionPool(Credentials credentials, int mostSessions, long bufferBytes) {
        this.credentials = credentials;
        this.bufferBytes = bufferBytes;
        this.permits = new Semaphore(mostSessions, true);
    }

    Credentials credentials() {
        return credentials;
    }

    Session borrow(Duration longestWait) {
        acquire(longestWait);
        try {
            for (Idle found = idle.pollFirst(); found != null; found = idle.pollFirst()) {
                if (!found.isOlderThan(TRUSTED_WHILE_IDLE) || found.session().isAlive()) {
                    return found.session();
                }
                found.session().close();
            }
            return credentials.signIn(bufferBytes);
        } catch (RuntimeException exception) {
            permits.release();
            throw exception;
        }
    }

    private void acquire(Duration longestWait) {
        try {
            if (permits.tryAcquire(longestWait.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
        throw new FailureException(
                ErrorCode.OVERLOADED, "The database is busy with other questions.", "Try again shortly.");
    }

    void giveBack(Session session) {
        idle.addFirst(new Idle(session, System.nanoTime()));
        permits.release();
        if (closed) {
            closeIdle(Duration.ZERO);
        }
    }

    void discard(Session session) {
        session.close();
        permits.release();
    }

    void closeIdle(Duration age) {
        for (Idle candidate : idle) {
            if (candidate.isOlderThan(age) && idle.remove(candidate)) {
                candidate.session().close();
            }
        }
    }

    /** Statements that are running finish, and their sessions close as they come back. */
    void close() {
        closed = true;
        closeIdle(Duration.ZERO);
    }
}
