package dev.plainquery.executor.database;

import java.time.Duration;

/** How many rows a statement may give, how long it may run, and what can stop it sooner. */
public record Limits(long mostRows, Duration time, Cancellation cancellation) {
    public static Limits of(long mostRows, Duration time) {
        return new Limits(mostRows, time, new Cancellation());
    }
}
