package dev.plainquery.executor.refresh;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** Allows a burst of actions, and after it a steady few. */
final class Allowance {
    static final int BURST = 20;
    static final Duration INTERVAL = Duration.ofMillis(500);

    private final InstantSource clock;
    /** When the actions so far would have ended, had each waited for its interval. */
    private Instant paidUntil = Instant.MIN;

    Allowance(InstantSource clock) {
        this.clock = clock;
    }

    synchronized boolean take() {
        Instant now = clock.instant();
        Instant next = (paidUntil.isAfter(now) ? paidUntil : now).plus(INTERVAL);
        if (next.isAfter(now.plus(INTERVAL.multipliedBy(BURST)))) {
            return false;
        }
        paidUntil = next;
        return true;
    }
}
