package dev.plainquery.sqlgen.lessons;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.access.View;
import dev.plainquery.catalog.access.WithheldNames;
import dev.plainquery.events.query.Caller;
import dev.plainquery.store.lessons.Audience;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.LessonList;
import dev.plainquery.store.lessons.Literals;
import dev.plainquery.store.lessons.Meaning;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Decides which of a book's lessons hold for one caller. Every lesson that is used passes through here. */
final class Asker {
    private static final Cache<View, WithheldNames> WITHHELD =
            Caffeine.newBuilder().weakKeys().build();

    private final LessonBook book;
    private final Snapshot snapshot;
    private final View view;
    private final Audience alone;
    private final Audience shared;

    Asker(LessonBook book, Snapshot snapshot, Caller caller) {
        this.book = book;
        this.snapshot = snapshot;
        this.view = snapshot.viewFor(caller);
        this.alone = Audience.only(caller);
        this.shared = Audience.sharedWith(caller);
    }

    Snapshot snapshot() {
        return snapshot;
    }

    View view() {
        return view;
    }

    /** The solutions of exactly this meaning, in this caller's view of the data. */
    Stream<StoredLesson> solutionsOf(Meaning meaning) {
        return find(LessonList.SUCCESSFUL_SOLUTIONS, meaning.key()).filter(this::mayUse);
    }

    /** Lessons that hold for this caller, by their words. */
    List<WordIndex.Hit> search(
            Shelf shelf, List<String> words, double leastScore, int most, Predicate<WordIndex.Hit> test) {
        return book.search(
                shelf, words, leastScore, most, hit -> isFor(hit.lesson()) && test.test(hit) && mayUse(hit.lesson()));
    }

    /** Whether this caller, or a curator of their view, has called this query a wrong answer to this question. */
    boolean rejected(Meaning meaning, String sql) {
        return book.mayHold(LessonList.FAILED_ATTEMPTS)
                && find(LessonList.FAILED_ATTEMPTS, Lesson.FailedAttempt.identity(meaning, sql, true))
                        .findAny()
                        .isPresent();
    }

    boolean sharesViewWith(StoredLesson lesson) {
        return lesson.audience().view().equals(shared.view());
    }

    private Stream<StoredLesson> find(LessonList list, String identity) {
        return Stream.of(alone, shared).flatMap(audience -> book.find(list, audience, identity).stream());
    }

    /** A lesson leaves its view only when verified, and then only from or to the view that holds everything. */
    private boolean isFor(StoredLesson lesson) {
        Audience audience = lesson.audience();
        if (sharesViewWith(lesson)) {
            return audience.owner() == null || audience.owner().equals(alone.owner());
        }
        return lesson.standing() == Standing.VERIFIED
                && (!view.restricted() || audience.role().equals(Caller.ADMINISTRATOR_ROLE));
    }

    private boolean mayUse(StoredLesson stored) {
        if (stored.lesson() instanceof Lesson.Solution solution && rejected(solution.meaning(), solution.sqlQuery())) {
            return false;
        }
        if (sharesViewWith(stored)) {
            return stored.needs().metBy(view);
        }
        return stored.needs().readableIn(view) && (!view.restricted() || givesNothingAway(stored));
    }

    private boolean givesNothingAway(StoredLesson stored) {
        boolean filtersAny = view.rules().values().stream().anyMatch(rule -> rule.rows() != null);
        return switch (stored.lesson()) {
            case Lesson.Solution solution ->
                namesNothingWithheld(solution.question(), solution.instructions(), solution.sqlQuery())
                        && !(filtersAny && Literals.quoteData(solution.sqlQuery()));
            // Its analysis is free text about particular rows.
            case Lesson.FailedAttempt attempt -> false;
            case Lesson.FixStrategy fix -> namesNothingWithheld(fix.advice()) && !Literals.quoteData(fix.advice());
            case Lesson.NameCorrection correction -> namesNothingWithheld(correction.written());
            case Lesson.TableRelationship relationship -> namesNothingWithheld(relationship.term());
            case Lesson.ColumnMapping mapping -> namesNothingWithheld(mapping.term());
            case Lesson.DialectLearning learning ->
                namesNothingWithheld(learning.written(), learning.advice())
                        && !Literals.quoteData(learning.written() + " " + learning.advice());
        };
    }

    private boolean namesNothingWithheld(String... texts) {
        WithheldNames withheld =
                WITHHELD.get(view, key -> new WithheldNames(snapshot.whole().catalog(), key.catalog()));
        return Stream.of(texts).noneMatch(withheld::appearIn);
    }
}
