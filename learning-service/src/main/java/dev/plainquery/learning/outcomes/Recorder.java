package dev.plainquery.learning.outcomes;

import dev.plainquery.events.FinalEvent;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.learning.history.HistoryWriter;
import dev.plainquery.learning.mining.Observations;
import dev.plainquery.learning.revisions.Revision;
import dev.plainquery.learning.revisions.Revisions;
import dev.plainquery.learning.revisions.Vouching;
import dev.plainquery.runtime.observe.WithoutMessages;
import dev.plainquery.store.Store;
import dev.plainquery.store.connections.Snapshots;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.StoredLesson;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Stores outcomes: each query's line of history and its lessons together, so that a redelivered event counts once. */
@Singleton
public final class Recorder {
    private static final Logger LOG = Logger.getLogger(Recorder.class);

    private final Store store;
    private final Snapshots snapshots;
    private final Revisions revisions;

    /** An event, and what it teaches. */
    record Outcome(QueryEvent event, List<StoredLesson> lessons) {}

    public Recorder(Store store, Snapshots snapshots, Revisions revisions) {
        this.store = store;
        this.snapshots = snapshots;
        this.revisions = revisions;
    }

    /** One transaction for each connection. */
    public void record(List<QueryEvent> events) {
        events.stream()
                .map(this::outcomeOf)
                .collect(Collectors.groupingBy(
                        outcome -> outcome.event().query().connection().id()))
                .forEach((connectionId, outcomes) -> {
                    boolean teaches = outcomes.stream()
                            .anyMatch(outcome -> !outcome.lessons().isEmpty());
                    if (!teaches || !revisions.inBackground(connectionId, revision -> store(revision, outcomes))) {
                        store.jdbi().useHandle(handle -> HistoryWriter.append(handle, endingsOf(outcomes)));
                    }
                });
    }

    /** The audit trail does not depend on whether anything can be learned. */
    Outcome outcomeOf(QueryEvent event) {
        try {
            return new Outcome(
                    event,
                    Observations.of(event, snapshots.atLeast(event.query().connection())));
        } catch (FailureException changedSince) {
            LOG.debugf("Query %s teaches nothing: its connection or tables are gone", event.key());
        } catch (RuntimeException failure) {
            LOG.warnf(WithoutMessages.of(failure), "Nothing could be learned from query %s", event.key());
        }
        return new Outcome(event, List.of());
    }

    static void store(Revision revision, List<Outcome> outcomes) {
        Set<String> unrecorded = new HashSet<>(HistoryWriter.append(revision.handle(), endingsOf(outcomes)));
        List<Outcome> fresh = new ArrayList<>();
        for (Outcome outcome : outcomes) {
            if (!(outcome.event() instanceof FinalEvent)
                    || unrecorded.remove(outcome.event().key())) {
                fresh.add(outcome);
            }
        }
        Set<String> rejections = revision.find(
                        fresh.stream().flatMap(Recorder::possibleRejections).toList())
                .keySet();
        revision.observe(fresh.stream()
                .filter(outcome ->
                        rejections.isEmpty() || possibleRejections(outcome).noneMatch(rejections::contains))
                .flatMap(outcome -> outcome.lessons().stream())
                .toList());
    }

    /** A query that was called wrong teaches nothing when the model writes it again. */
    private static Stream<String> possibleRejections(Outcome outcome) {
        return outcome.lessons().stream()
                .flatMap(stored -> stored.lesson() instanceof Lesson.Solution solution
                        ? Stream.of(stored.audience(), stored.audience().shared())
                                .distinct()
                                .map(audience -> Vouching.rejectionId(audience, solution))
                        : Stream.empty());
    }

    private static List<FinalEvent> endingsOf(List<Outcome> outcomes) {
        return outcomes.stream()
                .map(Outcome::event)
                .filter(FinalEvent.class::isInstance)
                .map(FinalEvent.class::cast)
                .toList();
    }
}
