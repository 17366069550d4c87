package dev.plainquery.executor.database;

import dev.plainquery.sql.dialect.engine.Session;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Stops the statements of one query, which run one at a time: the one that is running, and any that would follow. */
public final class Cancellation {
    private static final Logger LOG = Logger.getLogger(Cancellation.class);
    private static final Duration REPEAT_AFTER = Duration.ofMillis(200);

    private final AtomicBoolean requested = new AtomicBoolean();
    private volatile @Nullable Session running;

    /** Returns at once. */
    public void request() {
        if (requested.compareAndSet(false, true)) {
            Thread.startVirtualThread(this::cancelUntilStopped);
        }
    }

    public boolean isRequested() {
        return requested.get();
    }

    /** A database ignores a cancel that overtakes its statement, so one is not enough. */
    private void cancelUntilStopped() {
        for (Session session = running; session != null; session = running) {
            try {
                session.cancel();
            } catch (SQLException exception) {
                LOG.debug("A statement could not be cancelled", exception);
            }
            LockSupport.parkNanos(REPEAT_AFTER.toNanos());
        }
    }

    void started(Session session) {
        running = session;
    }

    /** Whether the session is free of cancels, which could otherwise reach its next borrower's statement. */
    boolean finished() {
        running = null;
        return !isRequested();
    }
}
