package dev.plainquery.model.remote;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/**
 * Spares callers the wait for a model that keeps timing out. Only slow failures count: a quick one costs nothing to
 * meet again, and the model is then used from the moment it is back.
 */
final class Outage {

    private static final int TIMEOUTS_IN_A_ROW = 3;
    private static final Duration PAUSE = Duration.ofSeconds(10);

    private final InstantSource clock;
    private int timeouts;
    private Instant nextTrial = Instant.MIN;

    Outage(InstantSource clock) {
        this.clock = clock;
    }

    /** During an outage one call is let through after each pause, to find out whether it is over. */
    synchronized boolean admitsCall() {
        if (timeouts < TIMEOUTS_IN_A_ROW) {
            return true;
        }
        if (clock.instant().isBefore(nextTrial)) {
            return false;
        }
        nextTrial = clock.instant().plus(PAUSE);
        return true;
    }

    synchronized void timedOut() {
        timeouts = Math.min(timeouts + 1, TIMEOUTS_IN_A_ROW);
        nextTrial = clock.instant().plus(PAUSE);
    }

    synchronized void answered() {
        timeouts = 0;
    }
}
