package dev.plainquery.sqlgen.research;

import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.sqlgen.search.SearchWords;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the business terms that a question uses. */
final class Glossary {
    private static final int MOST_TERMS = 10;

    private final Map<String, List<Name>> byFirstWord = new HashMap<>();

    private record Name(List<String> words, GlossaryEntry entry) {}

    Glossary(List<GlossaryEntry> entries) {
        for (GlossaryEntry entry : entries) {
            entry.names()
                    .map(SearchWords::of)
                    .filter(words -> !words.isEmpty())
                    .forEach(words -> byFirstWord
                            .computeIfAbsent(words.getFirst(), word -> new ArrayList<>())
                            .add(new Name(words, entry)));
        }
    }

    /** The terms whose words the text holds, in any order, and then those that their definitions use. */
    List<GlossaryEntry> usedIn(String text) {
        if (byFirstWord.isEmpty()) {
            return List.of();
        }
        List<GlossaryEntry> used = named(text).toList();
        return Stream.concat(used.stream(), used.stream().flatMap(entry -> named(entry.meaning())))
                .distinct()
                .limit(MOST_TERMS)
                .toList();
    }

    private Stream<GlossaryEntry> named(String text) {
        Set<String> words = new LinkedHashSet<>(SearchWords.of(text));
        return words.stream()
                .flatMap(word -> byFirstWord.getOrDefault(word, List.of()).stream())
                .filter(name -> words.containsAll(name.words()))
                .sorted(Comparator.comparingInt(name -> -name.words().size()))
                .map(Name::entry);
    }
}
