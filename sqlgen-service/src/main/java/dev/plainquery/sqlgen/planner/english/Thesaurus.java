package dev.plainquery.sqlgen.planner.english;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Other words for the same thing, in general English. */
public final class Thesaurus {
    /** For the words of tables and columns. */
    public static final Thesaurus NAMES = new Thesaurus("synonyms.txt");

    /** For stored values: the country for a nationality, the letter for a sex. */
    public static final Thesaurus VALUES = new Thesaurus("value-aliases.txt");

    private final Map<String, List<String>> alternatives = new HashMap<>();

    private Thesaurus(String file) {
        for (String line : DataFiles.lines(Thesaurus.class, file)) {
            String[] sides = line.split(" > ", 2);
            List<String> meanings = List.of(sides[sides.length - 1].split(", "));
            for (String phrase : sides[0].split(", ", -1)) {
                meanings.stream()
                        .filter(meaning -> !meaning.equals(phrase))
                        .forEach(alternatives.computeIfAbsent(
                                String.join(" ", Words.stems(phrase)), key -> new ArrayList<>())::add);
            }
        }
    }

    /** @param words in the singular */
    public List<String> alternatives(List<String> words) {
        return alternatives.getOrDefault(String.join(" ", words), List.of());
    }
}
