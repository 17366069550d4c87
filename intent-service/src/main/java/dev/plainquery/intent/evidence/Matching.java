package dev.plainquery.intent.evidence;

import dev.plainquery.catalog.words.Words;
import dev.plainquery.intent.reading.Word;
import dev.plainquery.intent.reading.WordClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds what each word of one message is in a vocabulary. */
final class Matching {

    /** Searching for misspelt names is the one costly step, and needless once a table is named. */
    private static final int MOST_WORDS_CHECKED_FOR_SLIPS = 40;

    private enum Match {
        TABLE,
        COLUMN,
        VALUE,
        DESCRIBED,
        UNKNOWN,
        IGNORED
    }

    private final Vocabulary vocabulary;
    private final List<Word> words;
    private final boolean[] inValue;
    private boolean namesValue;

    Matching(Vocabulary vocabulary, List<Word> words, Predicate<String> isValue) {
        this.vocabulary = vocabulary;
        this.words = words;
        this.inValue = new boolean[words.size()];
        for (int start = 0; start < words.size(); start++) {
            markValuesFrom(start, isValue);
        }
    }

    Evidence evidence() {
        List<Match> matches =
                IntStream.range(0, words.size()).mapToObj(this::match).toList();
        int misspelt = matches.contains(Match.TABLE) ? 0 : misspeltNames(matches);
        return new Evidence(
                Collections.frequency(matches, Match.TABLE),
                Collections.frequency(matches, Match.COLUMN),
                Collections.frequency(matches, Match.VALUE),
                Collections.frequency(matches, Match.DESCRIBED) + misspelt,
                Collections.frequency(matches, Match.UNKNOWN) - misspelt,
                namesValue);
    }

    private int misspeltNames(List<Match> matches) {
        return (int) IntStream.range(0, Math.min(words.size(), MOST_WORDS_CHECKED_FOR_SLIPS))
                .filter(index -> matches.get(index) == Match.UNKNOWN
                        && vocabulary.resemblesName(words.get(index).stem()))
                .count();
    }

    private void markValuesFrom(int start, Predicate<String> isValue) {
        List<String> texts = new ArrayList<>();
        int contentWords = 0;
        for (int end = start; end < Math.min(words.size(), start + Vocabulary.MOST_WORDS_IN_VALUE); end++) {
            Word word = words.get(end);
            texts.add(word.text());
            String phrase = Vocabulary.phraseOf(texts);
            contentWords += word.isContent() ? 1 : 0;
            if (contentWords > 0 && isValue.test(phrase)) {
                Arrays.fill(inValue, start, end + 1, true);
                namesValue |= (contentWords > 1 || (word.capitalised() && word.wordClass() != WordClass.WORLD))
                        && !vocabulary.isPlace(phrase);
            }
        }
    }

    private Match match(int index) {
        Word word = words.get(index);
        String stem = word.stem();
        if (isAddressedToAssistant(index)) {
            return word.isContent() ? Match.UNKNOWN : Match.IGNORED;
        }
        if (!word.isContent()) {
            return matchEverydayWord(index);
        }
        List<String> forms = List.of(stem, textAt(index - 1) + stem, word.text() + Words.singular(textAt(index + 1)));
        if (forms.stream().anyMatch(vocabulary::isInTableName)) {
            return Match.TABLE;
        }
        if (forms.stream().anyMatch(vocabulary::isInColumnName)) {
            return Match.COLUMN;
        }
        if (inValue[index]) {
            return Match.VALUE;
        }
        return vocabulary.isDescribed(stem) ? Match.DESCRIBED : Match.UNKNOWN;
    }

    /** A table may be called "show" or "report", and a question may name nothing but "names". */
    private Match matchEverydayWord(int index) {
        Word word = words.get(index);
        boolean noun = index > 0 || word.isPlural();
        if (noun && word.wordClass() != WordClass.FUNCTION && vocabulary.isTable(word.stem())) {
            return Match.TABLE;
        }
        return word.wordClass() == WordClass.GENERIC
                        && vocabulary.isInColumnName(word.stem())
                        && words.stream().noneMatch(Word::isContent)
                ? Match.DESCRIBED
                : Match.IGNORED;
    }

    /** "your name" is no column, and the verb of "book me a taxi" no table. */
    private boolean isAddressedToAssistant(int index) {
        return (textAt(index - 1).equals("your")
                        && !vocabulary.isTable(words.get(index).stem()))
                || textAt(index + 1).equals("me");
    }

    private String textAt(int index) {
        return index < 0 || index >= words.size() ? "" : words.get(index).text();
    }
}
