package dev.plainquery.learning.mining;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.ExecutionFailed;
import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Strategy;
import dev.plainquery.events.query.Warning;
import dev.plainquery.store.lessons.Audience;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.Meaning;
import dev.plainquery.store.lessons.Needs;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The lessons that one event teaches with nobody's word behind them. */
public final class Observations {
    private static final Set<Warning.Code> DOUBTS =
            EnumSet.of(Warning.Code.DATA_LEFT_OUT, Warning.Code.VALUE_SWAPPED, Warning.Code.CANDIDATES_DISAGREE);

    /** No prompt has room for more, and every replica holds every lesson in memory. */
    private static final int LONGEST_SQL = 10_000;

    private final QueryEvent event;
    private final Snapshot snapshot;
    private final View view;
    private final Audience audience;
    private final List<StoredLesson> lessons = new ArrayList<>();

    private Observations(QueryEvent event, Snapshot snapshot) {
        this.event = event;
        this.snapshot = snapshot;
        this.view = snapshot.viewFor(event.query().caller());
        this.audience = Audience.taughtBy(event.query().caller(), view);
    }

    public static List<StoredLesson> of(QueryEvent event, Snapshot snapshot) {
        Observations observations = new Observations(event, snapshot);
        if (event instanceof ExecutionFailed failed) {
            observations.failure(
                    failed.draft().writtenBy(), failed.draft().reading().meaning());
        } else if (event instanceof QueryConcluded concluded) {
            observations.failure(concluded.writtenBy(), null);
            observations.strategies();
        } else if (event instanceof ExecutionSucceeded succeeded) {
            observations.success(succeeded);
            observations.strategies();
        }
        return observations.lessons;
    }

    private void success(ExecutionSucceeded succeeded) {
        Draft.Reading reading = succeeded.draft().reading();
        Meaning meaning = Meaning.of(succeeded, reading.meaning()).orElse(null);
        if (meaning == null || !isWorthRemembering(succeeded)) {
            return;
        }
        Solved solved = Solved.of(meaning, succeeded.passed().sql(), snapshot, view);
        Instant askedAt = event.query().acceptedAt();
        add(
                solved.solution(Objects.toString(reading.writer(), "unknown"), askedAt, succeeded.warnings(), null),
                solved.needs());
        lessons.addAll(solved.terms(audience, askedAt));
        for (Lesson repair : Repairs.leadingTo(solved, succeeded.trail().attempts())) {
            add(repair, repair instanceof Lesson.DialectLearning ? solved.needs() : NamedNeeds.of(repair, view));
        }
    }

    /** The planner needs no memory, a recalled query must not renew its own life, and a person's SQL may be anything. */
    private static boolean isWorthRemembering(ExecutionSucceeded succeeded) {
        return succeeded.draft().writtenBy() == Author.MODEL
                && succeeded.resultId() != null
                && succeeded.passed().sql().length() <= LONGEST_SQL
                && succeeded.warnings().stream()
                        .map(Warning::code)
                        .noneMatch(code -> code.isFinding() || DOUBTS.contains(code))
                && succeeded.trail().attempts().stream()
                        .map(Attempt::mending)
                        .noneMatch(mending -> mending != null && mending.strategy() == Strategy.SKIP_UNREADABLE);
    }

    private void failure(@Nullable Author author, @Nullable String inFull) {
        List<Attempt> attempts = event.trail().attempts();
        Meaning meaning = Meaning.of(event, inFull).orElse(null);
        SqlError error = attempts.isEmpty() ? null : attempts.getLast().error();
        if (author != Author.MODEL || meaning == null || error == null || !isFaultOfQuery(error.kind())) {
            return;
        }
        String sql = attempts.getLast().sql();
        if (sql.length() <= LONGEST_SQL) {
            add(
                    new Lesson.FailedAttempt(meaning.question(), meaning.hint(), sql, Analyses.of(error), false),
                    Mentions.needsOf(view, sql)
                            .lacking(
                                    view,
                                    error.names().stream().map(Mentions::bare).toList()));
        }
    }

    /** A suspect query may be right after all, and the other kinds say more about the moment than about the query. */
    private static boolean isFaultOfQuery(SqlErrorKind kind) {
        return kind.mendable() && kind != SqlErrorKind.SUSPECT;
    }

    private void strategies() {
        List<Attempt> attempts = event.trail().attempts();
        for (int index = 1; index < attempts.size(); index++) {
            Attempt before = attempts.get(index - 1);
            Attempt after = attempts.get(index);
            if (before.error() != null && after.mending() != null) {
                boolean worked = after.error() == null;
                String advice = worked
                        ? Change.between(before.sql(), after.sql())
                                .map(Analyses::changed)
                                .orElse("")
                        : "";
                add(
                        new Lesson.FixStrategy(
                                before.error().kind(), after.mending().strategy(), advice, worked ? 1 : 0, 1),
                        advice.isEmpty() ? Needs.NOTHING : Mentions.needsOf(view, before.sql() + " " + after.sql()));
            }
        }
    }

    private void add(Lesson lesson, Needs needs) {
        lessons.add(StoredLesson.of(
                lesson, audience, Standing.OBSERVED, needs, event.query().acceptedAt()));
    }
}
