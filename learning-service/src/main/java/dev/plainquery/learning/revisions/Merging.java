package dev.plainquery.learning.revisions;

import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;

/** What becomes of a lesson when it is observed again. */
final class Merging {
    private Merging() {}

    static StoredLesson merge(StoredLesson known, StoredLesson observed) {
        if (known.lesson() instanceof Lesson.FixStrategy before
                && observed.lesson() instanceof Lesson.FixStrategy now) {
            boolean keepsAdvice =
                    known.standing() != Standing.OBSERVED || now.advice().isEmpty();
            StoredLesson kept = keepsAdvice ? known : observed;
            Lesson counted = new Lesson.FixStrategy(
                    now.errorKind(),
                    now.strategy(),
                    keepsAdvice ? before.advice() : now.advice(),
                    before.worked() + now.worked(),
                    before.tried() + now.tried());
            return StoredLesson.of(counted, kept.audience(), kept.standing(), kept.needs(), kept.learnedAt())
                    .seen(known.timesSeen() + 1);
        }
        if (known.standing() != Standing.OBSERVED) {
            return known;
        }
        // A failure arrives on two topics, and may be redelivered: the same query's lesson is the same sighting.
        if (known.learnedAt().equals(observed.learnedAt()) && known.lesson().equals(observed.lesson())) {
            return known;
        }
        return (observed.learnedAt().isBefore(known.learnedAt()) ? known : observed).seen(known.timesSeen() + 1);
    }
}
