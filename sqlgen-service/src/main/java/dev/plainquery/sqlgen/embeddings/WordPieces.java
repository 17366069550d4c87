package dev.plainquery.sqlgen.embeddings;

import dev.plainquery.catalog.words.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** BERT's tokenizer, for uncased models: each word becomes the longest pieces that the vocabulary holds. */
final class WordPieces {
    private static final Pattern WORD = Pattern.compile("\\p{IsHan}|[\\p{L}\\p{N}&&[^\\p{IsHan}]]{1,50}|\\S");
    private static final int MOST_PIECES = 64;

    private final Map<String, Integer> numbers = new HashMap<>();

    WordPieces(List<String> vocabulary) {
        vocabulary.forEach(piece -> numbers.put(piece, numbers.size()));
    }

    long[] encode(String text) {
        Stream<String> pieces = WORD.matcher(Words.fold(text))
                .results()
                .flatMap(word -> piecesOf(word.group()).stream())
                .limit(MOST_PIECES);
        return Stream.of(Stream.of("[CLS]"), pieces, Stream.of("[SEP]"))
                .flatMap(Function.identity())
                .mapToLong(piece -> numbers.getOrDefault(piece, 0))
                .toArray();
    }

    private List<String> piecesOf(String word) {
        List<String> pieces = new ArrayList<>();
        int start = 0;
        while (start < word.length()) {
            String prefix = start == 0 ? "" : "##";
            int end = word.length();
            while (end > start && !numbers.containsKey(prefix + word.substring(start, end))) {
                end--;
            }
            if (end == start) {
                return List.of("[UNK]");
            }
            pieces.add(prefix + word.substring(start, end));
            start = end;
        }
        return pieces;
    }
}
