package dev.plainquery.benchmarks.operations;

import dev.plainquery.testing.Api;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Clients that each ask a new question as soon as their last is answered, and a pause has passed. */
final class SteadyClients implements AutoCloseable {
    static final String SCHEMA =
            "CREATE TABLE crate (id int PRIMARY KEY, kg int); INSERT INTO crate SELECT n, n FROM generate_series(1, 1000) n; ANALYZE";

    private static final AtomicInteger NUMBERS = new AtomicInteger();

    private final AtomicInteger answered = new AtomicInteger();
    private final AtomicInteger failed = new AtomicInteger();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private volatile boolean stopping;

    SteadyClients(Api api, String connection, int clients, Duration pause) {
        for (int client = 0; client < clients; client++) {
            threads.execute(() -> {
                while (!stopping) {
                    Api.Response answer =
                            api.ask(connection, "What do the crates over " + NUMBERS.incrementAndGet() + " kg weigh?");
                    (answer.text("/status").equals("success") ? answered : failed).incrementAndGet();
                    LockSupport.parkNanos(pause.toNanos());
                }
            });
        }
    }

    /** Lets them ask for this long, and returns the answers a second. */
    double rateOver(Duration window) throws InterruptedException {
        int before = answered.get();
        Thread.sleep(window);
        return (answered.get() - before) * 1000.0 / window.toMillis();
    }

    int failed() {
        return failed.get();
    }

    @Override
    public void close() {
        stopping = true;
        threads.close();
    }
}
