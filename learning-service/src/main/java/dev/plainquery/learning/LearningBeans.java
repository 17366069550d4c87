package dev.plainquery.learning;

import dev.plainquery.events.requests.SqlCheck;
import dev.plainquery.learning.revisions.Housekeeping;
import dev.plainquery.learning.revisions.Revisions;
import dev.plainquery.runtime.http.Service;
import dev.plainquery.runtime.http.ServiceClient;
import dev.plainquery.runtime.kafka.EventBus;
import dev.plainquery.runtime.observe.WithoutMessages;
import dev.plainquery.store.Store;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Ties the service's logic to Kafka, the executor and the clock. */
@Singleton
final class LearningBeans {
    private static final Logger LOG = Logger.getLogger(LearningBeans.class);
    private static final int HOUSEKEEPING_SECONDS = 60;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofVirtual().name("housekeeping").factory());

    @Produces
    @Singleton
    Revisions revisions(Store store, EventBus bus) {
        return new Revisions(store, bus::publish);
    }

    @Produces
    @Singleton
    SqlChecker checker(ServiceClient client) {
        return (snapshot, caller, sql) -> {
            String path =
                    "/connections/" + ServiceClient.segment(snapshot.stamp().name()) + "/sql-check";
            return client.post(Service.EXECUTOR, path, caller, new SqlCheck(sql), SqlCheck.Passed.class)
                    .sql();
        };
    }

    void start(@Observes StartupEvent start, Housekeeping housekeeping) {
        var unused = timer.scheduleWithFixedDelay(() -> tidy(housekeeping), 5, HOUSEKEEPING_SECONDS, TimeUnit.SECONDS);
    }

    void stop(@Observes ShutdownEvent stop) {
        timer.shutdownNow();
    }

    private static void tidy(Housekeeping housekeeping) {
        try {
            housekeeping.run(Instant.now());
        } catch (RuntimeException failure) {
            LOG.warn("Housekeeping failed, and will be tried again", WithoutMessages.of(failure));
        }
    }
}
