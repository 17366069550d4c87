package dev.plainquery.learning.mining;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.words.WordLists;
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

/** Works out what a question's own words meant, from the tables and columns that nothing else in it explains. */
final class Vocabulary {
    private static final Set<String> ASKING_WORDS = WordLists.words(Vocabulary.class, "asking-words.txt");
    private static final Set<String> MONTHS =
            Stream.of(Month.values()).map(month -> Words.fold(month.name())).collect(Collectors.toUnmodifiableSet());

    private final Solved solved;
    private final Catalog catalog;
    private final List<String> words;
    private final List<Table> tables;

    Vocabulary(Solved solved) {
        this.solved = solved;
        this.catalog = solved.view().catalog();
        this.words = Meaning.subjectWords(solved.meaning().question());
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
            List<String> term = Meaning.subjectWords(label).stream()
                    .filter(word -> !ASKING_WORDS.contains(word))
                    .toList();
            if (!term.isEmpty() && unexplained.containsAll(term)) {
                lessons.add(mapping(String.join(" ", term), place));
            }
        });
        if (lessons.isEmpty() && unexplained.size() == 1) {
            byElimination(unexplained.getFirst()).ifPresent(lessons::add);
        }
        return lessons.stream()
                .map(lesson -> StoredLesson.of(
                        lesson, audience, Standing.OBSERVED, NamedNeeds.of(lesson, solved.view()), learnedAt))
                .toList();
    }

    /** One word that names nothing, and one column or table that no word names, belong together. */
    private Optional<Lesson> byElimination(String word) {
        List<QueryFacts.Place> columns =
                solved.facts().places().filter(this::isUnaccountedFor).toList();
        List<Table> unnamed =
                tables.stream().filter(table -> !isNamed(table.name().name())).toList();
        if (columns.size() == 1
                && (unnamed.isEmpty() || columnAt(columns.getFirst()).type().isNumber())) {
            return Optional.of(mapping(word, columns.getFirst()));
        }
        return unnamed.size() == 1
                ? Optional.of(new Lesson.TableRelationship(
                        word, catalog.label(unnamed.getFirst().name())))
                : Optional.empty();
    }

    private List<String> unexplained() {
        Set<String> explained = Stream.of(
                        tables.stream().map(table -> table.name().name()),
                        tables.stream()
                                .flatMap(table -> table.columns().stream())
                                .map(Column::name),
                        Literals.texts(solved.sql()).stream(),
                        solved.view().glossary().stream()
                                .flatMap(entry -> Stream.concat(Stream.of(entry.term()), entry.synonyms().stream())))
                .flatMap(names -> names)
                .flatMap(name -> Words.stems(name).stream())
                .collect(Collectors.toSet());
        return words.stream()
                .filter(word -> word.length() > 2
                        && !explained.contains(word)
                        && !ASKING_WORDS.contains(word)
                        && !MONTHS.contains(word)
                        && !MovingDates.RELATIVE.contains(word))
                .toList();
    }

    private boolean isUnaccountedFor(QueryFacts.Place place) {
        Column column = columnAt(place);
        boolean isKey = catalog.table(place.table()).orElseThrow().primaryKey().contains(place.column())
                || column.semanticType() == SemanticType.IDENTIFIER
                || catalog.relationshipsOf(place.table()).stream()
                        .anyMatch(key -> key.from().equals(place.table())
                                && key.fromColumns().contains(place.column()));
        boolean isPicked = solved.facts().picks().stream()
                .anyMatch(pick ->
                        pick.table().equals(place.table()) && pick.column().equals(place.column()));
        return !isKey && !isPicked && !column.type().hasDate() && !isNamed(place.column());
    }

    private boolean isNamed(String name) {
        return Words.stems(name).stream().anyMatch(word -> words.contains(word) && !ASKING_WORDS.contains(word));
    }

    private Column columnAt(QueryFacts.Place place) {
        return catalog.table(place.table())
                .flatMap(table -> table.column(place.column()))
                .orElseThrow();
    }

    private Lesson mapping(String term, QueryFacts.Place place) {
        return new Lesson.ColumnMapping(term, catalog.label(place.table()), place.column());
    }
}
