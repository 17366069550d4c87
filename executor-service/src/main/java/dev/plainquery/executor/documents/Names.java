package dev.plainquery.executor.documents;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Hands out names that read as words and differ from each other. */
final class Names {
    private static final Set<String> WRAPPERS = DataFiles.words(Names.class, "wrapper-words.txt");

    /** Leaves room for a number within the 63 bytes that PostgreSQL keeps of a name. */
    private static final int MOST_BYTES = 56;

    private final Set<List<String>> taken = new HashSet<>();

    Names(Stream<String> taken) {
        taken.forEach(this::reserve);
    }

    void reserve(String name) {
        taken.add(Words.stems(name));
    }

    /** The first choice that is free, or else the last one with a number. */
    String take(String... choices) {
        List<String> wanted = Arrays.stream(choices)
                .map(Names::snake)
                .filter(name -> !name.isEmpty())
                .toList();
        String last = wanted.isEmpty() ? "field" : wanted.getLast();
        Stream<String> numbered =
                Stream.iterate(1, number -> number + 1).map(number -> number == 1 ? last : last + "_" + number);
        String name = Stream.concat(wanted.stream(), numbered)
                .filter(choice -> !taken.contains(Words.stems(choice)))
                .findFirst()
                .orElseThrow();
        reserve(name);
        return name;
    }

    /** The keys of a path as one phrase, without those that only wrap others. */
    static String phrase(List<String> path) {
        return IntStream.range(0, path.size())
                .filter(index -> index == path.size() - 1 || !WRAPPERS.containsAll(Words.stems(path.get(index))))
                .mapToObj(path::get)
                .collect(Collectors.joining(" "));
    }

    static String singular(String name) {
        List<String> words = new ArrayList<>(Words.split(name));
        if (!words.isEmpty()) {
            words.add(Words.singular(words.removeLast()));
        }
        return String.join(" ", words);
    }

    private static String snake(String text) {
        String name = String.join("_", Words.split(text));
        while (name.getBytes(StandardCharsets.UTF_8).length > MOST_BYTES) {
            name = name.substring(0, name.offsetByCodePoints(Math.min(name.length(), MOST_BYTES + 1), -1));
        }
        return name;
    }
}
