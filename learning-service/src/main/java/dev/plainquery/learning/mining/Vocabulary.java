package dev.plainquery.learning.mining;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.store.lessons.Audience;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.Literals;
import dev.plainquery.store.lessons.Meaning;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import java.time.Instant;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Works out what a question's own words meant, from the tables and columns that nothing else in it explains. A wrong
 * guess would mislead later prompts, so it guesses only where one reading is left.
 */
final class Vocabulary {
    private static final Set<String> ASKING_WORDS = DataFiles.words(Vocabulary.class, "asking-words.txt");
    private static final Set<String> NOUN_LEADERS = DataFiles.words(Vocabulary.class, "noun-leaders.txt");
    private static final Set<String> MONTHS =
            Stream.of(Month.values()).map(month -> Words.fold(month.name())).collect(Collectors.toUnmodifiableSet());

    private final Solved solved;
    private final Catalog catalog;
    private final List<String> words;
    private final List<Table> tables;

    Vocabulary(Solved solved) {
        this.solved = solved;
        this.catalog = solved.view().catalog();
        this.words = namingWords(solved.meaning().question());
        this.tables = solved.facts().columns().keySet().stream()
                .flatMap(name -> catalog.table(name).stream())
                .toList();
    }

    List<StoredLesson> lessons(Audience audience, Instant learnedAt) {
        // A hint says what words mean for its own question only.
        if (!solved.meaning().hint().isEmpty()) {
            return List.of();
        }
        List<String> unexplained = unexplained();
        List<Lesson> lessons = new ArrayList<>();
        solved.facts().labels().forEach((label, place) -> {
            List<String> term = namingWords(label);
            if (!term.isEmpty() && unexplained.containsAll(term)) {
                lessons.add(mapping(String.join(" ", term), place));
            }
        });
        if (lessons.isEmpty() && unexplained.size() == 1 && standsAsNoun(unexplained.getFirst())) {
            byElimination(unexplained.getFirst()).ifPresent(lessons::add);
        }
        return lessons.stream()
                .map(lesson -> StoredLesson.of(
                        lesson, audience, Standing.OBSERVED, NamedNeeds.of(lesson, solved.view()), learnedAt))
                .toList();
    }

    /** One word that names nothing belongs with the only measure, or else the only table, when no word names that. */
    private Optional<Lesson> byElimination(String word) {
        Set<QueryFacts.Place> measures = solved.facts().measures();
        if (measures.size() == 1 && !isNamed(measures.iterator().next().column())) {
            return Optional.of(mapping(word, measures.iterator().next()));
        }
        return tables.size() == 1 && !isNamed(tables.getFirst().name().name())
                ? Optional.of(new Lesson.TableRelationship(
                        word, catalog.label(tables.getFirst().name())))
                : Optional.empty();
    }

    private List<String> unexplained() {
        String explained = Stream.of(
                        tables.stream().map(table -> table.name().name()),
                        tables.stream()
                                .flatMap(table -> table.columns().stream())
                                .map(Column::name),
                        Literals.texts(solved.sql()).stream(),
                        solved.view().glossary().stream().flatMap(GlossaryEntry::names))
                .flatMap(names -> names)
                .map(Vocabulary::searchable)
                .collect(Collectors.joining(" "));
        return words.stream().filter(word -> !explained.contains(word)).toList();
    }

    /** Not a verb, and not a name with a capital, which is likely to be a value. */
    private boolean standsAsNoun(String word) {
        String question = solved.meaning().question();
        List<String> all = Words.stems(question);
        int position = all.indexOf(word);
        boolean capitalised = question.indexOf(Character.toUpperCase(word.charAt(0)) + word.substring(1)) > 0;
        return !word.endsWith("ed")
                && !word.endsWith("ing")
                && !capitalised
                && (position == 0 || NOUN_LEADERS.contains(all.get(position - 1)));
    }

    private boolean isNamed(String name) {
        return words.stream().anyMatch(searchable(name)::contains);
    }

    /** Searched by substring, since names are often run together. */
    private static String searchable(String name) {
        return String.join(" ", Words.stems(name));
    }

    private static List<String> namingWords(String text) {
        return Meaning.subjectWords(text).stream()
                .filter(word -> word.length() > 2
                        && !ASKING_WORDS.contains(word)
                        && !MONTHS.contains(word)
                        && !MovingDates.RELATIVE.contains(word))
                .toList();
    }

    private Lesson mapping(String term, QueryFacts.Place place) {
        return new Lesson.ColumnMapping(term, catalog.label(place.table()), place.column());
    }
}
