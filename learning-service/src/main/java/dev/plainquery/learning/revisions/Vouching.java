package dev.plainquery.learning.revisions;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.learning.LearningSettings;
import dev.plainquery.learning.history.ReviewQueue;
import dev.plainquery.store.lessons.Audience;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.LessonList;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Stores a lesson that a person stands behind, and withdraws whatever it contradicts. */
@Singleton
public final class Vouching {
    private final int mostLessons;

    public Vouching(LearningSettings settings) {
        mostLessons = settings.mostLessons();
    }

    public void vouch(Revision revision, StoredLesson stored) {
        requireRoom(revision, stored);
        if (stored.lesson() instanceof Lesson.Solution solution) {
            revision.remove(List.of(rejectionId(stored.audience(), solution)));
            if (stored.standing() == Standing.VERIFIED) {
                ReviewQueue.resolve(revision.handle(), revision.connectionId(), stored.audience(), solution.meaning());
            } else if (stored.standing() == Standing.CLAIMED
                    && isVerifiedAlready(revision, stored.audience(), solution)) {
                // Agreeing with a curator adds nothing to review, and must not turn a verified answer into a claimed
                // one.
                revision.remove(List.of(stored.id()));
                return;
            }
        } else if (stored.lesson() instanceof Lesson.FailedAttempt attempt && attempt.rejected()) {
            revision.find(StoredLesson.idOf(
                            LessonList.SUCCESSFUL_SOLUTIONS,
                            stored.audience(),
                            attempt.meaning().key()))
                    .filter(known -> rejectionId(stored.audience(), (Lesson.Solution) known.lesson())
                            .equals(stored.id()))
                    .ifPresent(known -> revision.remove(List.of(known.id())));
        }
        revision.put(List.of(stored));
    }

    /** The id of the lesson by which an audience would have called this solution wrong. */
    public static String rejectionId(Audience audience, Lesson.Solution solution) {
        String identity = Lesson.FailedAttempt.identity(solution.meaning(), solution.sqlQuery(), true);
        return StoredLesson.idOf(LessonList.FAILED_ATTEMPTS, audience, identity);
    }

    private static boolean isVerifiedAlready(Revision revision, Audience audience, Lesson.Solution solution) {
        return revision.find(StoredLesson.idOf(LessonList.SUCCESSFUL_SOLUTIONS, audience.shared(), solution.identity()))
                .filter(known -> known.standing() == Standing.VERIFIED
                        && known.lesson() instanceof Lesson.Solution verified
                        && verified.sqlQuery().equals(solution.sqlQuery())
                        && Objects.equals(
                                verified.reuse().validOn(), solution.reuse().validOn()))
                .isPresent();
    }

    /** Other lessons make way for new ones; verified ones never do, so a list that is full of them takes no more. */
    private void requireRoom(Revision revision, StoredLesson stored) {
        if (stored.standing() != Standing.VERIFIED) {
            return;
        }
        List<String> verified = revision.idsIn(stored.list().label(), Set.of(Standing.VERIFIED));
        if (verified.size() >= mostLessons && !verified.contains(stored.id())) {
            throw new FailureException(
                    ErrorCode.CONFLICT,
                    "The list " + stored.list().label() + " already holds " + mostLessons + " verified entries.",
                    "Remove some, or raise PLAINQUERY_LESSONS_MOST.");
        }
    }
}
