package dev.plainquery.benchmarks.interfaces;

import dev.plainquery.benchmarks.Timings;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Median times by feature and interface, one for each size in the order measured. */
final class TimeTable {
    private final Map<String, Map<Way, List<String>>> cells = new LinkedHashMap<>();
    private int turn;

    enum Way {
        REST("REST", 7),
        SSE("SSE", 7),
        MCP("MCP", 7),
        COMMAND_LINE("Command line", 3),
        CONSOLE("Console", 3);

        private final String heading;
        private final int rounds;

        Way(String heading, int rounds) {
            this.heading = heading;
            this.rounds = rounds;
        }
    }

    /** The work is given a number that no earlier work has had. */
    void time(String feature, Way way, IntConsumer work) {
        time(feature, way, number -> {}, work);
    }

    /** @param setUp runs before each round, off the clock */
    void time(String feature, Way way, IntConsumer setUp, IntConsumer work) {
        Timings timings = new Timings();
        for (int round = 0; round < way.rounds; round++) {
            setUp.accept(++turn);
            long start = System.nanoTime();
            work.accept(turn);
            timings.addSince(start);
        }
        System.err.printf("%s, %s: %.0f ms%n", feature, way.heading, timings.medianMillis());
        cells.computeIfAbsent(feature, key -> new EnumMap<>(Way.class))
                .computeIfAbsent(way, key -> new ArrayList<>())
                .add(String.format(Locale.ROOT, "%,.0f", timings.medianMillis()));
    }

    void print() {
        printRow("Milliseconds", way -> way.heading);
        printRow("---", way -> "---");
        cells.forEach((feature, times) ->
                printRow(feature, way -> String.join(" / ", times.getOrDefault(way, List.of()))));
    }

    private static void printRow(String first, Function<Way, String> cell) {
        System.out.println(
                Stream.of(Way.values()).map(cell).collect(Collectors.joining(" | ", "| " + first + " | ", " |")));
    }
}
