package dev.plainquery.learning.outcomes;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.FinalEvent;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.requests.Feedback;
import dev.plainquery.learning.SqlChecker;
import dev.plainquery.learning.history.HistoryEntry;
import dev.plainquery.learning.history.HistoryWriter;
import dev.plainquery.learning.revisions.Revision;
import dev.plainquery.learning.revisions.Revisions;
import dev.plainquery.learning.revisions.Vouching;
import dev.plainquery.store.connections.Snapshots;
import dev.plainquery.store.lessons.LessonList;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import jakarta.inject.Singleton;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Applies a person's verdict on an answer. It first records the answer's own outcome, unless that is stored already, so
 * the result is the same whichever of the two arrives first.
 */
@Singleton
public final class FeedbackDesk {
    private final Snapshots snapshots;
    private final Revisions revisions;
    private final Recorder recorder;
    private final Vouching vouching;
    private final SqlChecker checker;

    public enum Scope {
        SHARED,
        PRIVATE
    }

    /** @param remembered false when the question has no full meaning under which the verdict could be kept */
    public record Receipt(String queryId, boolean correct, Scope scope, boolean remembered) {}

    public FeedbackDesk(
            Snapshots snapshots, Revisions revisions, Recorder recorder, Vouching vouching, SqlChecker checker) {
        this.snapshots = snapshots;
        this.revisions = revisions;
        this.recorder = recorder;
        this.vouching = vouching;
        this.checker = checker;
    }

    /** The verdict is the asker's, also when a backend's key passes it on for them. */
    public Receipt take(Caller sender, Feedback feedback) {
        FinalEvent ending = feedback.ending();
        Query query = ending.query();
        Snapshot snapshot = snapshots.current(query.connection().name(), query.caller());
        if (!sender.principal().equals(query.caller().principal())
                || !snapshot.stamp().id().equals(query.connection().id())) {
            throw new FailureException(ErrorCode.NOT_FOUND, "There is no such query on this connection.");
        }
        boolean curates = snapshot.viewFor(query.caller()).curates()
                && snapshot.viewFor(sender).curates();
        String correction = feedback.sql() == null || feedback.sql().isBlank()
                ? null
                : checker.check(snapshot, query.caller(), feedback.sql());
        Judgement judgement = new Judgement(feedback, correction, snapshot, curates);
        Recorder.Outcome outcome = recorder.outcomeOf(ending);
        revisions.acknowledged(query.connection().id(), revision -> {
            Recorder.store(revision, List.of(outcome));
            HistoryWriter.judge(
                    revision.handle(),
                    ending,
                    new HistoryEntry.Verdict(feedback.correct(), correction, feedback.comment()));
            if (!feedback.correct()) {
                withdraw(revision, Stream.concat(outcome.lessons().stream(), judgement.discredited().stream()));
            }
            judgement.vouched().forEach(lesson -> vouching.vouch(revision, lesson));
            revision.observe(judgement.observed());
        });
        return new Receipt(
                query.id(),
                feedback.correct(),
                curates ? Scope.SHARED : Scope.PRIVATE,
                !judgement.vouched().isEmpty());
    }

    /** What a wrong answer seemed to teach about words and names goes with it. Its errors were errors all the same. */
    private static void withdraw(Revision revision, Stream<StoredLesson> taught) {
        Set<LessonList> doubtful =
                EnumSet.of(LessonList.COLUMN_MAPPINGS, LessonList.TABLE_RELATIONSHIPS, LessonList.NAME_CORRECTIONS);
        List<String> ids = taught.filter(lesson -> doubtful.contains(lesson.list()))
                .map(StoredLesson::id)
                .toList();
        revision.remove(revision.find(ids).values().stream()
                .filter(lesson -> lesson.standing() == Standing.OBSERVED)
                .map(StoredLesson::id)
                .toList());
    }
}
