package dev.plainquery.intent.reading;

import dev.plainquery.catalog.words.DataFiles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a data file whose lines stand under headings such as {@code [greeting]}. */
public final class Sections {

    private static final Pattern HEADING = Pattern.compile("\\[(\\w+)]");

    private Sections() {}

    /** The lines under each heading, in the file's order. */
    public static Map<String, List<String>> read(Class<?> owner, String file) {
        Map<String, List<String>> sections = new LinkedHashMap<>();
        List<String> current = new ArrayList<>();
        for (String line : DataFiles.lines(owner, file)) {
            Matcher heading = HEADING.matcher(line);
            if (heading.matches()) {
                current = sections.computeIfAbsent(heading.group(1), name -> new ArrayList<>());
            } else {
                current.add(line);
            }
        }
        return sections;
    }

    /** For a file whose headings name the constants of an enum, and whose lines hold several entries each. */
    public static <E extends Enum<E>> void forEachEntry(
            Class<?> owner, String file, Class<E> headings, String separator, BiConsumer<String, E> action) {
        Pattern between = Pattern.compile(separator);
        read(owner, file).forEach((heading, lines) -> {
            E constant = Enum.valueOf(headings, heading.toUpperCase(Locale.ROOT));
            lines.stream().flatMap(between::splitAsStream).forEach(entry -> action.accept(entry, constant));
        });
    }
}
