package dev.plainquery.sqlgen.planner.schema;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.planner.english.NameSplitter;
import dev.plainquery.sqlgen.planner.english.Stems;
import dev.plainquery.sqlgen.planner.english.Unit;
import dev.plainquery.sqlgen.planner.english.WordClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One way to call a table, a column or a role: its own name, or its description.
 *
 * @param joined the name as one word, for words that no list could have split
 */
public record Name(List<Part> parts, String joined, double cost) {
    private static final Set<String> GLUE = DataFiles.words(NameSplitter.class, "glue-words.txt");
    private static final double DESCRIPTION = 1.1;
    private static final int LONGEST_DESCRIPTION = 6;
    private static final double SILENT = 0.05;
    private static final double GENERIC_HEAD = 0.3;
    private static final double MODIFIER = 0.8;
    private static final double HEAD = 1.2;

    /**
     * @param verb the stem of the verb that the word is made from
     * @param omission the cost of leaving it unsaid
     * @param borrowed whether it only repeats the table's name
     * @param clipped whether it may be the start of a longer word
     */
    public record Part(String word, String stem, String verb, double omission, boolean borrowed, boolean clipped) {
        public boolean isSilent() {
            return omission <= SILENT;
        }
    }

    static Name of(String written, List<String> words, Set<String> tableWords, double cost) {
        List<String> said = words.stream().filter(word -> !isGlue(word)).toList();
        List<String> kept = said.isEmpty() ? words : said;
        List<Part> parts = new ArrayList<>();
        for (int index = 0; index < kept.size(); index++) {
            String word = kept.get(index);
            boolean borrowed = tableWords.stream().map(Stems::of).anyMatch(Stems.of(word)::equals)
                    || (word.length() > 2
                            && !NameSplitter.isCommon(word)
                            && tableWords.stream().anyMatch(tableWord -> tableWord.startsWith(word)));
            parts.add(new Part(
                    word,
                    Stems.of(word),
                    Stems.ofVerbIn(word),
                    borrowed ? 0 : omission(word, index == kept.size() - 1),
                    borrowed,
                    word.length() > 2 && !NameSplitter.isCommon(word)));
        }
        return new Name(parts, Words.singular(String.join("", Words.split(written))), cost);
    }

    /** The opening words of a description, if they are few enough to be a name. */
    static Optional<Name> described(@Nullable String description, Set<String> tableWords) {
        if (description == null) {
            return Optional.empty();
        }
        String opening = description.split("[,.;:(]", 2)[0];
        Name name = of(opening, Words.stems(opening), tableWords, DESCRIPTION);
        return Optional.of(name).filter(it -> !it.parts.isEmpty() && it.parts.size() <= LONGEST_DESCRIPTION);
    }

    /** Whether a word only holds a phrase together, as in "form of the government". */
    public static boolean isGlue(String word) {
        return GLUE.contains(word);
    }

    public boolean says(WordClass wordClass) {
        return parts.stream().anyMatch(part -> wordClass.has(part.word()));
    }

    /** The words that are not the table's. */
    public List<String> ownWords() {
        return parts.stream().filter(part -> !part.borrowed()).map(Part::word).toList();
    }

    private static double omission(String word, boolean last) {
        if (word.length() <= 2 && !word.equals("id") && !Character.isDigit(word.charAt(0))) {
            return SILENT;
        }
        if (WordClass.SILENT.has(word)
                || WordClass.FLAG.has(word)
                || Unit.named(word).isPresent()) {
            return WordClass.YEAR.has(word) ? GENERIC_HEAD : SILENT;
        }
        if (WordClass.NAME.has(word) || WordClass.COUNT.has(word) || WordClass.DATE.has(word)) {
            return GENERIC_HEAD;
        }
        return last ? HEAD : MODIFIER;
    }
}
