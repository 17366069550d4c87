package dev.plainquery.learning.mining;

import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.Needs;
import java.util.List;
import java.util.Map;

/** What a lesson needs, as far as the names in it tell. */
public final class NamedNeeds {
    private NamedNeeds() {}

    /** Throws a failure when the lesson is about a table or column that the view lacks. */
    public static Needs of(Lesson lesson, View view) {
        return switch (lesson) {
            case Lesson.Solution solution -> Mentions.needsOf(view, solution.sqlQuery());
            case Lesson.FailedAttempt attempt -> Mentions.needsOf(view, attempt.sqlQuery());
            case Lesson.FixStrategy fix -> Needs.NOTHING;
            case Lesson.DialectLearning learning -> Needs.NOTHING;
            case Lesson.TableRelationship relationship -> of(view, relationship.table(), List.of());
            case Lesson.ColumnMapping mapping -> of(view, mapping.table(), List.of(mapping.column()));
            case Lesson.NameCorrection correction ->
                (correction.table() == null
                                ? of(view, correction.corrected(), List.of())
                                : of(view, correction.table(), List.of(correction.corrected())))
                        .lacking(view, List.of(Mentions.bare(correction.written())));
        };
    }

    /** The table with this label, or a failure that says there is none. */
    public static Table table(View view, String label) {
        return view.catalog()
                .labelled(label)
                .orElseThrow(() -> new FailureException(
                        ErrorCode.INVALID_REQUEST,
                        "There is no table called \"" + label + "\".",
                        "Name it as the catalog does."));
    }

    private static Needs of(View view, String label, List<String> columns) {
        Table table = table(view, label);
        for (String column : columns) {
            if (table.column(column).isEmpty()) {
                throw new FailureException(
                        ErrorCode.INVALID_REQUEST,
                        "The table \"" + label + "\" has no column called \"" + column + "\".");
            }
        }
        return Needs.of(view, Map.of(table.name(), columns));
    }
}
