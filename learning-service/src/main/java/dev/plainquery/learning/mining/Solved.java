package dev.plainquery.learning.mining;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.query.Warning;
import dev.plainquery.store.lessons.Audience;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.Literals;
import dev.plainquery.store.lessons.Meaning;
import dev.plainquery.store.lessons.Needs;
import dev.plainquery.store.lessons.Reuse;
import dev.plainquery.store.lessons.StoredLesson;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A question and a query for it, read against the view that it was written for. */
public record Solved(Meaning meaning, String sql, QueryFacts facts, Snapshot snapshot, View view) {
    /** What the executor could not find out again from the SQL alone. */
    private static final Set<Warning.Code> LASTING_WARNINGS =
            EnumSet.of(Warning.Code.DATA_LEFT_OUT, Warning.Code.VALUE_SWAPPED, Warning.Code.DEFAULT_FILTER);

    /** Throws a failure when the query does not parse, or names what the view lacks. */
    public static Solved of(Meaning meaning, String sql, Snapshot snapshot, View view) {
        return new Solved(meaning, sql, QueryReader.read(sql, snapshot, view), snapshot, view);
    }

    public Needs needs() {
        return Needs.of(view, facts.columns());
    }

    public Lesson.Solution solution(String basis, Instant writtenAt, List<Warning> warnings, @Nullable String plan) {
        LocalDate day = LocalDate.ofInstant(writtenAt, snapshot.settings().timeZone());
        List<Warning> lasting = warnings.stream()
                .filter(warning -> LASTING_WARNINGS.contains(warning.code()))
                .toList();
        Reuse reuse = new Reuse(basis, MovingDates.in(sql, meaning, day) ? day : null, slots(), lasting, plan);
        return new Lesson.Solution(meaning.question(), meaning.hint(), sql, facts.problem(), reuse);
    }

    /** What the question's words meant. These are guesses even when the solution is verified. */
    public List<StoredLesson> terms(Audience audience, Instant learnedAt) {
        return new Vocabulary(this).lessons(audience, learnedAt);
    }

    /**
     * A value would be exchanged only in part if the SQL also held it elsewhere, in a label or a pattern, or picked another
     * value of its column that the question does not name, such as an older name of the same town.
     */
    private List<Reuse.Slot> slots() {
        return facts.picks().stream()
                .distinct()
                .filter(slot -> slot.value().codePoints().anyMatch(Character::isLetter))
                .filter(slot -> facts.picks().stream()
                        .filter(other -> other.table().equals(slot.table())
                                && other.column().equals(slot.column()))
                        .allMatch(other -> Literals.spellingOf(other.value())
                                .matcher(meaning.question())
                                .find()))
                .filter(slot -> {
                    Pattern spelling = Literals.spellingOf(slot.value());
                    return spelling.matcher(meaning.question()).results().count() == 1
                            && !spelling.matcher(meaning.hint()).find()
                            && spelling.matcher(sql.replace("''", "'"))
                                            .results()
                                            .count()
                                    == Collections.frequency(facts.picks(), slot);
                })
                .toList();
    }
}
