package dev.plainquery.sqlgen.research;

import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.runtime.observe.WithoutMessages;
import dev.plainquery.store.connections.Snapshots;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/** Builds indexes ahead of the first question: a million values take seconds to index. */
@Singleton
final class Warming {
    private static final Logger LOG = Logger.getLogger(Warming.class);
    private static final Duration PERIOD = Duration.ofSeconds(20);
    private static final Duration FIRST = Duration.ofSeconds(3);

    private final Snapshots snapshots;
    private final Libraries libraries;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().name("index-warming").factory());

    Warming(Snapshots snapshots, Libraries libraries) {
        this.snapshots = snapshots;
        this.libraries = libraries;
    }

    void start(@Observes StartupEvent start) {
        var unused = timer.scheduleWithFixedDelay(this::warm, FIRST.toSeconds(), PERIOD.toSeconds(), TimeUnit.SECONDS);
    }

    private void warm() {
        try {
            List<ConnectionStamp> stamps = snapshots.stamps();
            libraries.keepOnly(stamps.stream().map(ConnectionStamp::id).collect(Collectors.toSet()));
            stamps.forEach(stamp -> libraries.of(snapshots.atLeast(stamp), Caller.LOCAL));
        } catch (RuntimeException failure) {
            LOG.debug(
                    "Indexes could not be built ahead; the next question builds its own", WithoutMessages.of(failure));
        }
    }

    @PreDestroy
    void stop() {
        timer.shutdownNow();
    }
}
