package dev.plainquery.catalog.access;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.words.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names of tables and columns that a connection has and a view lacks. A text that holds one gives it away. */
public final class WithheldNames {
    private final Set<List<String>> names;
    private final int mostWords;

    public WithheldNames(Catalog whole, Catalog visible) {
        names = namesIn(whole);
        names.removeAll(namesIn(visible));
        mostWords = names.stream().mapToInt(List::size).max().orElse(0);
    }

    public boolean appearIn(String text) {
        List<String> words = Words.split(text);
        for (int start = 0; start < words.size(); start++) {
            for (int end = start + 1; end <= Math.min(words.size(), start + mostWords); end++) {
                if (names.contains(words.subList(start, end))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static Set<List<String>> namesIn(Catalog catalog) {
        return catalog.tables().stream()
                .flatMap(table -> Stream.concat(
                        Stream.of(table.name().name()), table.columns().stream().map(Column::name)))
                .distinct()
                .map(Words::split)
                .collect(Collectors.toCollection(HashSet::new));
    }
}
