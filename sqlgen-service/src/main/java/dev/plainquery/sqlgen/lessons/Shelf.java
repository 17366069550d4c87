package dev.plainquery.sqlgen.lessons;

import dev.plainquery.catalog.words.Words;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.Meaning;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The indexes that lessons are found in. */
enum Shelf {
    /** Solutions that a person stands behind: apart, so that no flood of observed ones can crowd them out. */
    VOUCHED_SOLUTIONS,
    OBSERVED_SOLUTIONS,
    /** Verified solutions, by the words around their exchangeable values. */
    TEMPLATES,
    FAILED_ATTEMPTS,
    /** Column mappings and table relationships. */
    TERMS,
    /** Name corrections and dialect learnings, by the words of questions that they bear on. */
    PITFALLS,
    /** The same and fix strategies, by what errors say. */
    REMEDIES;

    /** The one word of lessons that bear on every question. No real word is spelt so. */
    static final String ALWAYS = "*";

    /** The words that a lesson is found by on each of its shelves. */
    static Map<Shelf, List<String>> placesOf(StoredLesson stored) {
        return switch (stored.lesson()) {
            case Lesson.Solution solution -> placesOf(solution, stored.standing());
            case Lesson.FailedAttempt attempt -> Map.of(FAILED_ATTEMPTS, Meaning.subjectWords(attempt.question()));
            case Lesson.FixStrategy fix ->
                Map.of(REMEDIES, List.of(fix.errorKind().name()));
            case Lesson.NameCorrection correction ->
                Map.of(
                        PITFALLS, Meaning.subjectWords(correction.written() + " " + correction.corrected()),
                        REMEDIES, List.of(errorWord(correction.written())));
            case Lesson.TableRelationship relationship -> Map.of(TERMS, Meaning.subjectWords(relationship.term()));
            case Lesson.ColumnMapping mapping -> Map.of(TERMS, Meaning.subjectWords(mapping.term()));
            case Lesson.DialectLearning learning ->
                Map.of(
                        PITFALLS,
                        learning.question().isEmpty() ? List.of(ALWAYS) : Meaning.subjectWords(learning.question()),
                        REMEDIES,
                        List.of(errorWord(learning.written())));
        };
    }

    /** A name that an error complains of, without qualifier, quotes or letter case. */
    static String errorWord(String name) {
        return String.join("", Words.split(name.substring(name.lastIndexOf('.') + 1)));
    }

    private static Map<Shelf, List<String>> placesOf(Lesson.Solution solution, Standing standing) {
        List<String> words = Meaning.subjectWords(solution.question());
        if (standing == Standing.OBSERVED) {
            return Map.of(OBSERVED_SOLUTIONS, words);
        }
        if (standing == Standing.CLAIMED || solution.reuse().slots().isEmpty()) {
            return Map.of(VOUCHED_SOLUTIONS, words);
        }
        List<String> fixed = new ArrayList<>(words);
        solution.reuse().slots().forEach(slot -> fixed.removeAll(Words.stems(slot.value())));
        return Map.of(VOUCHED_SOLUTIONS, words, TEMPLATES, fixed);
    }
}
