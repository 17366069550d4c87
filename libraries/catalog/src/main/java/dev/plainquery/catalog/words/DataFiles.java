package dev.plainquery.catalog.words;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the data files that lie beside a class. In lists, blank lines and lines that start with # are skipped. */
public final class DataFiles {
    private DataFiles() {}

    public static String text(Class<?> owner, String file) {
        try (InputStream stream = Objects.requireNonNull(owner.getResourceAsStream(file), file)) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }

    public static List<String> lines(Class<?> owner, String file) {
        return text(owner, file)
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList();
    }

    /** The words of a file, separated by spaces or lines. */
    public static Set<String> words(Class<?> owner, String file) {
        return lines(owner, file).stream()
                .flatMap(line -> Arrays.stream(line.split("\\s+")))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Lines of the form {@code key = value}. */
    public static Map<String, String> pairs(Class<?> owner, String file) {
        return lines(owner, file).stream()
                .map(line -> line.split("\\s*=\\s*", 2))
                .collect(Collectors.toUnmodifiableMap(pair -> pair[0], pair -> pair[1]));
    }
}
