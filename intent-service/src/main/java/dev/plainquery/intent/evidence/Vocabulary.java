package dev.plainquery.intent.evidence;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.access.View;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.intent.reading.Message;
import dev.plainquery.intent.reading.Word;
import dev.plainquery.intent.reading.WordClass;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words of one view's catalog and glossary, as stems.  */
public final class Vocabulary {

    static final int MOST_WORDS_IN_VALUE = 6;

    /** Shorter words are too often one letter away from, or a part of, some other word. */
    private static final int SHORTEST_INEXACT_WORD = 6;

    private final Set<String> wholeTableNames = new HashSet<>();
    private final Set<String> tableWords = new HashSet<>();
    private final Set<String> columnWords = new HashSet<>();
    private final Set<String> describedWords = new HashSet<>();
    private final Set<String> values = new HashSet<>();
    private final Set<String> places = new HashSet<>();
    private final Map<Character, List<String>> nameWordsByInitial;

    Vocabulary(View view) {
        Map<String, Set<String>> valuesByColumnName = new HashMap<>();
        Set<String> descriptions = new HashSet<>();

        for (Table table : view.catalog().tables()) {
            addSubject(table.name().name());
            descriptions.add(table.name().schema() + " " + Objects.toString(table.description(), ""));
            for (Column column : table.columns()) {
                Set<String> storedValues = valuesByColumnName.computeIfAbsent(column.name(), name -> new HashSet<>());
                descriptions.add(Objects.toString(column.description(), ""));
                if (column.type().isTextual()) {
                    storedValues.addAll(column.enumLabels());
                    storedValues.addAll(
                            column.profile() == null
                                    ? List.of()
                                    : column.profile().commonValues());
                }
            }
        }
        for (GlossaryEntry entry : view.glossary()) {
            entry.names().forEach(this::addSubject);
            descriptions.add(entry.meaning());
        }
        valuesByColumnName.forEach(this::addColumn);
        descriptions.forEach(description -> describedWords.addAll(Words.stems(description)));

        nameWordsByInitial = Stream.concat(tableWords.stream(), columnWords.stream())
                .filter(word -> word.length() >= SHORTEST_INEXACT_WORD - 1)
                .distinct()
                .collect(Collectors.groupingBy(word -> word.charAt(0)));
    }

    public Evidence evidenceIn(Message message) {
        return evidenceIn(message, Set.of());
    }

    /** @param moreValues stored values that the catalog's profiles do not list */
    public Evidence evidenceIn(Message message, Set<String> moreValues) {
        Set<String> more = moreValues.stream().map(Vocabulary::phrase).collect(Collectors.toSet());
        return new Matching(this, message.words(), phrase -> values.contains(phrase) || more.contains(phrase))
                .evidence();
    }

    /** Whether a column of this name holds places, such as {@code billing_country}. */
    static boolean holdsPlaces(String column) {
        return Word.allIn(column).stream().anyMatch(word -> word.wordClass() == WordClass.PLACE);
    }

    boolean isPlace(String phrase) {
        return places.contains(phrase);
    }

    boolean isTable(String stem) {
        return wholeTableNames.contains(stem);
    }

    boolean isInTableName(String stem) {
        return tableWords.contains(stem);
    }

    boolean isInColumnName(String stem) {
        return columnWords.contains(stem);
    }

    boolean isDescribed(String stem) {
        return describedWords.contains(stem);
    }

    /** A slip of one letter, or the start of a name that has no separators, such as {@code flightno}. */
    boolean resemblesName(String stem) {
        return stem.length() >= SHORTEST_INEXACT_WORD
                && nameWordsByInitial.getOrDefault(stem.charAt(0), List.of()).stream()
                        .anyMatch(name -> name.startsWith(stem)
                                || (Math.abs(name.length() - stem.length()) <= 1
                                        && Words.editDistance(name, stem) <= 1));
    }

    private void addColumn(String name, Set<String> storedValues) {
        List<String> stems = Words.stems(name);
        columnWords.addAll(stems);
        columnWords.add(String.join("", stems));
        List<String> phrases = storedValues.stream().map(Vocabulary::phrase).toList();
        values.addAll(phrases);
        if (holdsPlaces(name)) {
            places.addAll(phrases);
        }
    }

    private void addSubject(String name) {
        List<String> stems = Words.stems(name);
        wholeTableNames.add(String.join("", stems));
        tableWords.addAll(stems);
        tableWords.add(String.join("", stems));
    }

    private static String phrase(String value) {
        return phraseOf(Words.split(value));
    }

    /** Without spaces, since capitals split a word: a stored "PayLine" is two words, and a typed "payline" one. */
    static String phraseOf(List<String> words) {
        return Words.singular(String.join("", words));
    }
}
