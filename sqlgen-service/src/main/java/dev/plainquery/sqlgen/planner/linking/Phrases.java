package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A data file of lines such as {@code MEANING = a phrase, another phrase}. */
final class Phrases {
    private static final int LONGEST = 7;

    private final Map<String, List<String>> meanings = new HashMap<>();

    record Found(int start, int end, String meaning) {}

    Phrases(String file) {
        for (String line : DataFiles.lines(Phrases.class, file)) {
            String[] sides = line.split(" += ", 2);
            for (String phrase : sides[1].split(", ", -1)) {
                meanings.computeIfAbsent(phrase, key -> new ArrayList<>()).add(sides[0]);
            }
        }
    }

    Phrases(Map<String, List<String>> meaningsByPhrase) {
        meanings.putAll(meaningsByPhrase);
    }

    /** The meanings of the single words that are one slip of the hand away. */
    Stream<String> meaningsNear(String word) {
        return meanings.entrySet().stream()
                .filter(entry -> entry.getKey().charAt(0) == word.charAt(0)
                        && !entry.getKey().contains(" ")
                        && Words.editDistance(entry.getKey(), word) == 1)
                .flatMap(entry -> entry.getValue().stream());
    }

    List<Found> findIn(List<Token> tokens) {
        List<Found> found = new ArrayList<>();
        for (int start = 0; start < tokens.size(); start++) {
            StringBuilder phrase = new StringBuilder();
            for (int end = start + 1; end <= Math.min(tokens.size(), start + LONGEST); end++) {
                if (tokens.get(end - 1).kind() == Token.Kind.QUOTED) {
                    break;
                }
                phrase.append(phrase.isEmpty() ? "" : " ")
                        .append(tokens.get(end - 1).word());
                for (String meaning : meanings.getOrDefault(phrase.toString(), List.of())) {
                    found.add(new Found(start, end, meaning));
                }
            }
        }
        return found;
    }
}
