package dev.plainquery.sql.names;

import dev.plainquery.catalog.words.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the names that a wrong one might have been meant for. These are hints, too loose to act on. */
final class NearNames {
    private static final int SHORTEST_FRAGMENT = 3;
    private static final int LONGEST_COMPARED = 128;

    private NearNames() {}

    /** Nearest first. */
    static <T> Stream<T> closest(String written, List<T> candidates, Function<T, String> nameOf) {
        if (written.length() > LONGEST_COMPARED) {
            return Stream.empty();
        }
        String wanted = squeezed(written);
        record Ranked<C>(C candidate, int distance) {}
        List<Ranked<T>> near = new ArrayList<>();
        for (T candidate : candidates) {
            String name = squeezed(nameOf.apply(candidate));
            int distance = Words.editDistance(wanted, name);
            boolean fragment = Math.min(wanted.length(), name.length()) >= SHORTEST_FRAGMENT
                    && (name.contains(wanted) || wanted.contains(name));
            if (fragment || distance <= Math.max(wanted.length(), name.length()) / 3) {
                near.add(new Ranked<>(candidate, distance));
            }
        }
        return near.stream().sorted(Comparator.comparingInt(Ranked::distance)).map(Ranked::candidate);
    }

    private static String squeezed(String name) {
        return String.join("", Words.stems(name));
    }
}
