package dev.plainquery.sqlgen.planner.english;

import dev.plainquery.catalog.words.Abbreviations;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the words in a name, however it is written: {@code unit_price}, {@code UnitPrice} or {@code unitprc}. */
public final class NameSplitter {
    private static final Set<String> COMMON = DataFiles.words(NameSplitter.class, "common-words.txt");

    private static final int SHORTEST_GUESS = 3;
    private static final int LONGEST_TAG = 2;
    private static final int SHORTEST_TAGGED = 5;

    private NameSplitter() {}

    /**
     * The words in the singular, with abbreviations written out.
     *
     * @param localWords words that count as known here, such as those of the column's table
     */
    public static List<String> words(String name, Set<String> localWords) {
        return spelledOut(name, localWords).stream().map(Words::singular).toList();
    }

    /** As {@link #words}, with plurals left as they are. */
    public static List<String> spelledOut(String name, Set<String> localWords) {
        return Words.split(name).stream()
                .flatMap(chunk -> Abbreviations.spelledOut(pieces(chunk, localWords)).stream())
                .toList();
    }

    public static boolean isCommon(String word) {
        return COMMON.contains(word) || COMMON.contains(Words.singular(word));
    }

    private static List<String> pieces(String chunk, Set<String> localWords) {
        Predicate<String> known = word -> (isCommon(word)
                        && (Words.singular(word).length() > SHORTEST_GUESS
                                || WordClass.JOINABLE.has(Words.singular(word))))
                || Abbreviations.has(word)
                || localWords.contains(Words.singular(word));
        if (isCommon(chunk) || Abbreviations.has(chunk) || Stems.isVerbForm(chunk)) {
            return List.of(chunk);
        }
        List<List<String>> tails = knownTails(chunk, known);
        if (!tails.getFirst().isEmpty()) {
            return tails.getFirst();
        }
        for (int cut = 1; cut < chunk.length(); cut++) {
            List<String> tail = tails.get(cut);
            boolean tagged =
                    cut == LONGEST_TAG && !tail.isEmpty() && tail.getFirst().length() >= SHORTEST_TAGGED;
            if (tagged || (cut >= SHORTEST_GUESS && tail.size() == 1 && WordClass.ENDING.has(tail.getFirst()))) {
                return Stream.concat(Stream.of(chunk.substring(0, cut)), tail.stream())
                        .toList();
            }
        }
        return localWords.stream()
                .filter(word -> word.length() >= SHORTEST_GUESS && chunk.startsWith(word))
                .filter(word -> chunk.length() - word.length() >= SHORTEST_GUESS)
                .max(Comparator.naturalOrder())
                .map(word -> List.of(word, chunk.substring(word.length())))
                .orElse(List.of(chunk));
    }

    /** For each position, the fewest known words that spell the rest of the chunk; none if there are none. */
    private static List<List<String>> knownTails(String chunk, Predicate<String> known) {
        List<List<String>> tails = new ArrayList<>(Collections.nCopies(chunk.length() + 1, List.of()));
        for (int start = chunk.length() - 2; start >= 0; start--) {
            for (int end = start + 2; end <= chunk.length(); end++) {
                List<String> rest = tails.get(end);
                List<String> best = tails.get(start);
                boolean shorter = best.isEmpty() || rest.size() + 1 < best.size();
                if (shorter && (end == chunk.length() || !rest.isEmpty()) && known.test(chunk.substring(start, end))) {
                    tails.set(
                            start,
                            Stream.concat(Stream.of(chunk.substring(start, end)), rest.stream())
                                    .toList());
                }
            }
        }
        return tails;
    }
}
