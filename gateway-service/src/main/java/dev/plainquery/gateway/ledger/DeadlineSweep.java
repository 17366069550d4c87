package dev.plainquery.gateway.ledger;

import io.quarkus.runtime.Startup;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Ends the queries that nothing else ended. Every gateway sweeps, and the ledger lets one of them win. */
@Startup
@Singleton
final class DeadlineSweep {
    private static final Logger LOG = Logger.getLogger(DeadlineSweep.class);

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().name("deadline-sweep").factory());
    private final ScheduledFuture<?> sweeps;

    DeadlineSweep(Outcomes outcomes) {
        sweeps = timer.scheduleWithFixedDelay(() -> sweep(outcomes), 1, 1, TimeUnit.SECONDS);
    }

    private static void sweep(Outcomes outcomes) {
        try {
            outcomes.timeOutOverdue();
        } catch (RuntimeException failure) {
            LOG.warnf("Deadlines could not be swept: %s", failure.getClass().getName());
        }
    }

    @PreDestroy
    void stop() {
        sweeps.cancel(false);
        timer.shutdown();
    }
}
