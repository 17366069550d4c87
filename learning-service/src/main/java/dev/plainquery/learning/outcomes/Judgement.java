package dev.plainquery.learning.outcomes;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Warning;
import dev.plainquery.events.requests.Feedback;
import dev.plainquery.learning.mining.Analyses;
import dev.plainquery.learning.mining.NamedNeeds;
import dev.plainquery.learning.mining.QueryReader;
import dev.plainquery.learning.mining.Solved;
import dev.plainquery.store.lessons.Audience;
import dev.plainquery.store.lessons.Basis;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.Meaning;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lessons that follow from one piece of feedback. */
final class Judgement {
    private final Snapshot snapshot;
    private final View view;
    private final Audience audience;
    private final Standing standing;
    private final Instant now = Instant.now();
    private final List<StoredLesson> vouched = new ArrayList<>();
    private final List<StoredLesson> observed = new ArrayList<>();
    private final List<StoredLesson> discredited = new ArrayList<>();

    /** @param correction the feedback's SQL, checked and rendered */
    Judgement(Feedback feedback, @Nullable String correction, Snapshot snapshot, boolean curates) {
        Query query = feedback.ending().query();
        this.snapshot = snapshot;
        this.view = snapshot.viewFor(query.caller());
        this.audience = curates ? Audience.sharedWith(query.caller()) : Audience.only(query.caller());
        this.standing = curates ? Standing.VERIFIED : Standing.CLAIMED;
        ExecutionSucceeded answer = feedback.ending() instanceof ExecutionSucceeded ran ? ran : null;
        Meaning meaning = Meaning.of(
                        feedback.ending(),
                        answer == null ? null : answer.draft().reading().meaning())
                .orElse(null);
        if (answer != null && !feedback.correct() && answer.sql().equals(correction)) {
            throw new FailureException(
                    ErrorCode.INVALID_REQUEST, "The correction is the very query that is called wrong.");
        }
        if (meaning == null) {
            return;
        }
        if (answer != null && !feedback.correct()) {
            reject(meaning, answer, feedback.comment());
        }
        if (correction != null) {
            confirm(Solved.of(meaning, correction, snapshot, view), query.acceptedAt(), List.of(), null);
        } else if (answer != null && feedback.correct()) {
            confirm(
                    Solved.of(meaning, answer.passed().sql(), snapshot, view),
                    query.acceptedAt(),
                    answer.warnings(),
                    answer.draft().reading().plan());
        }
    }

    /** The lessons that the person stands behind, in the order in which they apply. */
    List<StoredLesson> vouched() {
        return vouched;
    }

    /** What the right query suggests about the question's words. */
    List<StoredLesson> observed() {
        return observed;
    }

    /** What the wrong query suggested about them, whenever it was first written. */
    List<StoredLesson> discredited() {
        return discredited;
    }

    private void reject(Meaning meaning, ExecutionSucceeded answer, @Nullable String comment) {
        // The executor may show a recalled query otherwise than it is stored, and the stored one is to be barred.
        String sql = answer.draft().writtenBy() == Author.MEMORY
                ? answer.draft().candidates().getFirst()
                : answer.passed().sql();
        Lesson rejection =
                new Lesson.FailedAttempt(meaning.question(), meaning.hint(), sql, Analyses.rejected(comment), true);
        vouched.add(StoredLesson.of(rejection, audience, standing, NamedNeeds.of(rejection, view), now));
        if (QueryReader.resolves(sql, snapshot, view)) {
            discredited.addAll(Solved.of(meaning, sql, snapshot, view).terms(audience, now));
        }
    }

    private void confirm(Solved solved, Instant askedAt, List<Warning> warnings, @Nullable String plan) {
        Lesson solution = solved.solution(Basis.of(snapshot), askedAt, warnings, plan);
        vouched.add(StoredLesson.of(solution, audience, standing, solved.needs(), now));
        observed.addAll(solved.terms(audience, askedAt));
    }
}
