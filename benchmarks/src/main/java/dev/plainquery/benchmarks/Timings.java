package dev.plainquery.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** How long each of several runs took. */
public final class Timings {
    private final List<Long> nanoseconds = new ArrayList<>();

    /** Times the work once for each number from 0 up to the count. */
    public static Timings of(int count, IntConsumer work) {
        Timings timings = new Timings();
        for (int run = 0; run < count; run++) {
            long start = System.nanoTime();
            work.accept(run);
            timings.addSince(start);
        }
        return timings;
    }

    /** @param start a reading of {@link System#nanoTime} */
    public static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    public void addSince(long start) {
        nanoseconds.add(System.nanoTime() - start);
    }

    public int count() {
        return nanoseconds.size();
    }

    public double medianMillis() {
        return percentileMillis(50);
    }

    public double percentileMillis(int percent) {
        return nanoseconds.stream().sorted().toList().get(count() * percent / 100) / 1e6;
    }
}
