package dev.plainquery.sqlgen.search;

import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.words.Token;
import dev.plainquery.sqlgen.words.Tokens;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tartarus.snowball.ext.EnglishStemmer;

/** The words by which names, descriptions and questions are compared: "enrolled" finds {@code enrollments}. */
public final class SearchWords {
    private SearchWords() {}

    public static List<String> of(@Nullable String text) {
        return text == null ? List.of() : tokens(text).map(SearchWords::root).toList();
    }

    /** Names are split at their humps and digits as well. */
    static Stream<Token> tokens(String text) {
        return Tokens.of(String.join(" ", Words.split(text))).stream()
                .filter(token -> !Token.isFunctionWord(token.folded()));
    }

    static String root(Token token) {
        EnglishStemmer stemmer = new EnglishStemmer();
        stemmer.setCurrent(token.stem());
        stemmer.stem();
        return stemmer.getCurrent();
    }
}
