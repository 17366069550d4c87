package dev.plainquery.sqlgen.lessons;

import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.access.View;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sqlgen.schema.Spelling;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.Literals;
import dev.plainquery.store.lessons.Needs;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Puts lessons into the words of a prompt, without the stored values that the connection keeps from the model. */
final class Wording {
    private static final Map<String, String> NOTES = DataFiles.pairs(Wording.class, "notes.txt");

    private final View view;
    private final Snapshot snapshot;
    private final Spelling spelling;
    private final String question;

    Wording(Asker asker, String question) {
        this.view = asker.view();
        this.snapshot = asker.snapshot();
        this.spelling = new Spelling(
                view.catalog().defaultSchema(),
                Dialects.of(snapshot.databaseType()).grammar());
        this.question = question;
    }

    /** Empty when a value that must be kept back cannot be taken out of the question's words. */
    Optional<Advice.Example> example(StoredLesson stored, Lesson.Solution solution) {
        String asked = solution.instructions().isEmpty()
                ? solution.question()
                : fill("example_with_hint", solution.question(), solution.instructions());
        LocalDate validOn = solution.reuse().validOn();
        List<String> keptBack = keptBack(stored, solution.sqlQuery());
        return Literals.blankInWords(asked, keptBack)
                .map(blanked -> new Advice.Example(
                        validOn == null ? blanked : fill("example_dated", blanked, validOn),
                        Literals.blank(solution.sqlQuery(), keptBack),
                        stored.standing() == Standing.VERIFIED));
    }

    /** Empty for a lesson that cannot be told without a value that must be kept back. */
    Optional<String> note(StoredLesson stored) {
        return switch (stored.lesson()) {
            case Lesson.Solution solution -> Optional.empty();
            case Lesson.FailedAttempt attempt ->
                keptBack(stored, attempt.sqlQuery()).isEmpty()
                        ? Optional.of(
                                fill("failed_attempt", attempt.question(), attempt.sqlQuery(), attempt.analysis()))
                        : Optional.empty();
            case Lesson.FixStrategy fix ->
                Optional.of(fill(
                        "fix_strategy",
                        String.join(" ", Words.split(fix.strategy().name())),
                        fix.worked(),
                        fix.tried(),
                        blanked(stored, fix.advice())));
            case Lesson.NameCorrection correction ->
                Optional.of(
                        correction.table() == null
                                ? fill("table_name", table(correction.corrected()), correction.written())
                                : fill(
                                        "column_name",
                                        table(correction.table()),
                                        name(correction.corrected()),
                                        correction.written()));
            case Lesson.TableRelationship relationship ->
                Optional.of(
                        hedged(stored, fill("table_relationship", relationship.term(), table(relationship.table()))));
            case Lesson.ColumnMapping mapping ->
                Optional.of(hedged(
                        stored,
                        fill("column_mapping", mapping.term(), table(mapping.table()), name(mapping.column()))));
            case Lesson.DialectLearning learning ->
                Optional.of(fill(
                        "dialect_learning", blanked(stored, learning.written()), blanked(stored, learning.advice())));
        };
    }

    private String blanked(StoredLesson stored, String sql) {
        return Literals.blank(sql, keptBack(stored, sql));
    }

    private List<String> keptBack(StoredLesson stored, String sql) {
        boolean shareable = snapshot.settings().shareWithModel() != ConnectionSettings.Sharing.SCHEMA
                && stored.needs().tables().stream().noneMatch(this::isPrivate);
        return shareable ? List.of() : Literals.dataBeyond(sql, question);
    }

    private boolean isPrivate(Needs.TableUse use) {
        return view.filtersRows(use.table())
                || view.catalog().table(use.table()).stream()
                        .flatMap(table -> table.columns().stream())
                        .anyMatch(column -> column.semanticType() == SemanticType.SENSITIVE
                                && (use.columns().containsKey(column.name())
                                        || view.masks(use.table(), column.name())));
    }

    private String table(String label) {
        return view.catalog()
                .labelled(label)
                .map(Table::name)
                .map(spelling::table)
                .orElse(label);
    }

    private String name(String name) {
        return spelling.grammar().identifier(name);
    }

    private static String hedged(StoredLesson stored, String note) {
        return stored.standing() == Standing.OBSERVED ? fill("guess", note) : note;
    }

    private static String fill(String note, Object... parts) {
        return Objects.requireNonNull(NOTES.get(note), note)
                .formatted(parts)
                .replace('\n', ' ')
                .strip();
    }
}
