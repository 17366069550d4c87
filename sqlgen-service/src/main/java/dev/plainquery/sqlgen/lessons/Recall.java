package dev.plainquery.sqlgen.lessons;

import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Effort;
import dev.plainquery.events.query.Query;
import dev.plainquery.sqlgen.values.ValueFinder;
import dev.plainquery.sqlgen.values.ValueMatch;
import dev.plainquery.store.lessons.Basis;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.Literals;
import dev.plainquery.store.lessons.Meaning;
import dev.plainquery.store.lessons.Reuse;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Answers one question from memory, where nothing that could change its meaning has changed. */
final class Recall {
    private static final int MOST_TEMPLATES = 8;

    private final Asker asker;
    private final Query query;
    private final Meaning meaning;

    Recall(Asker asker, Query query, Meaning meaning) {
        this.asker = asker;
        this.query = query;
        this.meaning = meaning;
    }

    /** Best first: a person's word outranks an observation, and a later word an earlier one. */
    List<StoredLesson> sameQuestion(@Nullable String model) {
        return asker.solutionsOf(meaning)
                .filter(this::holdsToday)
                .filter(stored -> stored.standing() == Standing.VERIFIED || holdsUnverified(stored, model))
                .sorted(Comparator.comparing((StoredLesson stored) -> stored.standing() != Standing.OBSERVED)
                        .thenComparing(StoredLesson::learnedAt)
                        .reversed())
                .toList();
    }

    /** The verified solutions whose questions may differ from this one in their values alone. */
    List<Lesson.Solution> templates() {
        return asker
                .search(
                        Shelf.TEMPLATES,
                        Meaning.subjectWords(meaning.question()),
                        0,
                        MOST_TEMPLATES,
                        hit -> hit.whole() && asker.sharesViewWith(hit.lesson()) && holdsToday(hit.lesson()))
                .stream()
                .map(hit -> solutionOf(hit.lesson()))
                .filter(solution -> Meaning.tidy(solution.instructions()).equals(Meaning.tidy(meaning.hint())))
                .toList();
    }

    /** Letter case changes no word, but it can change a value: the codes "ab" and "AB" may both exist. */
    boolean namesSameValues(StoredLesson stored, ValueFinder values) {
        Lesson.Solution solution = solutionOf(stored);
        return Literals.texts(solution.sqlQuery()).stream()
                .filter(text -> !text.isBlank())
                .allMatch(text -> {
                    Pattern spelling = Literals.spellingOf(text);
                    Matcher then = spelling.matcher(solution.question());
                    Matcher now = spelling.matcher(meaning.question());
                    return !then.find()
                            || !now.find()
                            || then.group().equals(now.group())
                            || values.findIn(now.group()).stream()
                                    .map(ValueMatch::value)
                                    .filter(text::equalsIgnoreCase)
                                    .distinct()
                                    .toList()
                                    .equals(List.of(text));
                });
    }

    Draft draftOf(StoredLesson stored) {
        Lesson.Solution solution = solutionOf(stored);
        return draft(
                solution.sqlQuery(),
                stored.standing() == Standing.VERIFIED,
                solution,
                solution.reuse().plan());
    }

    /** The solution's query with this question's values, when each is a value of the column that it replaces. */
    Optional<Draft> withOtherValues(Lesson.Solution solution, ValueFinder values) {
        Map<String, String> replacements = new HashMap<>();
        Map<Reuse.Slot, String> asked = new QuestionTemplate(solution).match(meaning.question());
        asked.forEach((slot, text) ->
                storedValue(slot, text, values).ifPresent(value -> replacements.put(slot.value(), value)));
        if (asked.isEmpty() || Set.copyOf(replacements.values()).size() < asked.size()) {
            return Optional.empty();
        }
        String sql = Literals.rewrite(solution.sqlQuery(), text -> replacements.getOrDefault(text, text));
        return Optional.of(draft(sql, true, solution, null));
    }

    private static Optional<String> storedValue(Reuse.Slot slot, String text, ValueFinder values) {
        if (text.equals(slot.value())) {
            return Optional.of(text);
        }
        List<String> alike = values.findIn(text).stream()
                .filter(match ->
                        match.table().equals(slot.table()) && match.column().equals(slot.column()))
                .map(ValueMatch::value)
                // Databases disagree on what a backslash means in a literal.
                .filter(value -> Words.fold(value).equals(Words.fold(text)) && !value.contains("\\"))
                .distinct()
                .toList();
        return alike.size() == 1 ? Optional.of(alike.getFirst()) : Optional.empty();
    }

    private Draft draft(String sql, boolean verified, Lesson.Solution solution, @Nullable String plan) {
        Draft.Reading reading = new Draft.Reading(null, meaning.question(), plan, null);
        return new Draft(
                List.of(sql),
                Author.MEMORY,
                verified,
                reading,
                null,
                solution.reuse().warnings());
    }

    private boolean holdsToday(StoredLesson stored) {
        LocalDate validOn = solutionOf(stored).reuse().validOn();
        return validOn == null || validOn.equals(dayOf(query.acceptedAt()));
    }

    private boolean holdsUnverified(StoredLesson stored, @Nullable String model) {
        String basis = solutionOf(stored).reuse().basis();
        return query.options().effort() != Effort.THOROUGH
                && dayOf(query.acceptedAt()).equals(dayOf(stored.learnedAt()))
                && (basis.equals(Basis.of(asker.snapshot()))
                        || (model != null && basis.equals(Basis.of(asker.snapshot(), model))));
    }

    private LocalDate dayOf(Instant instant) {
        return LocalDate.ofInstant(instant, asker.snapshot().settings().timeZone());
    }

    private static Lesson.Solution solutionOf(StoredLesson stored) {
        return (Lesson.Solution) stored.lesson();
    }
}
