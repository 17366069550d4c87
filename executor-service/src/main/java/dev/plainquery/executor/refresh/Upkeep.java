package dev.plainquery.executor.refresh;

import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.executor.ExecutorSettings;
import dev.plainquery.executor.database.Databases;
import dev.plainquery.executor.profiling.ProfileQueue;
import dev.plainquery.executor.profiling.Profiler;
import dev.plainquery.executor.refresh.Refresher.Resampling;
import dev.plainquery.store.Store;
import dev.plainquery.store.connections.Snapshots;
import io.quarkus.runtime.Startup;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/** The regular round: refreshes what is due, resumes profiling that was cut short, and closes idle sessions. */
@Singleton
public final class Upkeep {
    private static final Logger LOG = Logger.getLogger(Upkeep.class);
    private static final Duration ROUND_INTERVAL = Duration.ofSeconds(15);

    private final Store store;
    private final Snapshots snapshots;
    private final Databases databases;
    private final Refresher refresher;
    private final Profiler profiler;
    private final ExecutorSettings settings;
    /** Two threads, so that a slow database's refresh does not hold up the tidying. */
    private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(
            2, Thread.ofVirtual().name("upkeep").factory());

    public Upkeep(
            Store store,
            Snapshots snapshots,
            Databases databases,
            Refresher refresher,
            Profiler profiler,
            ExecutorSettings settings) {
        this.store = store;
        this.snapshots = snapshots;
        this.databases = databases;
        this.refresher = refresher;
        this.profiler = profiler;
        this.settings = settings;
    }

    @Startup
    void start() {
        for (Runnable task : List.<Runnable>of(this::tidyAndResume, this::refreshDue)) {
            var unused = timer.scheduleWithFixedDelay(
                    () -> logged("The upkeep of connections", task), 0, ROUND_INTERVAL.toSeconds(), TimeUnit.SECONDS);
        }
    }

    @PreDestroy
    void stop() {
        timer.shutdownNow();
    }

    public void tidyAndResume() {
        List<ConnectionStamp> stamps = snapshots.stamps();
        databases.tidy(stamps.stream().map(ConnectionStamp::id).collect(Collectors.toSet()));
        Set<UUID> unfinished = store.jdbi().withHandle(ProfileQueue::connections);
        stamps.stream().filter(stamp -> unfinished.contains(stamp.id())).forEach(profiler::wake);
    }

    public void refreshDue() {
        for (ConnectionStamp stamp : snapshots.stamps()) {
            if (claim(stamp, "refreshed_at", settings.refreshInterval())) {
                Resampling resampling =
                        claim(stamp, "profiled_at", settings.profileInterval()) ? Resampling.ALL : Resampling.CHANGED;
                logged("The refresh of " + stamp.name(), () -> refresher.refresh(snapshots.atLeast(stamp), resampling));
            }
        }
    }

    /** Of all replicas, only the one whose update finds the time still old does the work. */
    private boolean claim(ConnectionStamp stamp, String column, Duration interval) {
        return interval.isPositive()
                && store.jdbi()
                                .withHandle(handle -> handle.execute(
                                        "UPDATE connections SET %1$s = now() WHERE id = ? AND %1$s < now() - ? * interval '1 millisecond'"
                                                .formatted(column),
                                        stamp.id(),
                                        interval.toMillis()))
                        == 1;
    }

    private void logged(String what, Runnable task) {
        try {
            task.run();
        } catch (RuntimeException exception) {
            if (!timer.isShutdown()) {
                LOG.warnf("%s failed and will be tried again: %s", what, exception.getMessage());
            }
        }
    }
}
