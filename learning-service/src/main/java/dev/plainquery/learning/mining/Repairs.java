package dev.plainquery.learning.mining;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Fix;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.Needs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the attempts that led to a working query teach about names and the dialect. */
final class Repairs {
    private final Solved solved;
    private final Catalog catalog;
    private final List<Lesson> lessons = new ArrayList<>();

    private Repairs(Solved solved) {
        this.solved = solved;
        this.catalog = solved.view().catalog();
    }

    static List<Lesson> leadingTo(Solved solved, List<Attempt> attempts) {
        Repairs repairs = new Repairs(solved);
        attempts.stream().flatMap(attempt -> attempt.fixes().stream()).forEach(repairs::byCode);
        Attempt failed = attempts.size() < 2 ? null : attempts.get(attempts.size() - 2);
        if (failed != null && failed.error() != null) {
            repairs.byModel(failed.sql(), failed.error(), attempts.getLast().sql());
        }
        return repairs.lessons.stream().distinct().toList();
    }

    private void byCode(Fix fix) {
        String corrected = Mentions.bare(fix.corrected());
        switch (fix.kind()) {
            case TABLE_NAME ->
                only(tables().filter(table -> table.name().equals(corrected)))
                        .ifPresent(table -> correct(fix.written(), table));
            case COLUMN_NAME ->
                only(solved.facts().places().filter(place -> place.column().equals(corrected)))
                        .ifPresent(place -> correct(fix.written(), place));
            case DIALECT -> learnDialect(fix.written(), Analyses.instead(fix.corrected()));
            // An alias belongs to one query, the schema shows the keys, and value search finds a value's spelling.
            case QUALIFIER, JOIN, LITERAL -> {}
        }
    }

    private void byModel(String failed, SqlError error, String mended) {
        Optional<Change> change = Change.between(failed, mended);
        String name = error.names().size() == 1 ? Mentions.bare(error.names().getFirst()) : null;
        Needs before = Mentions.needsOf(solved.view(), failed);
        if (error.kind() == SqlErrorKind.SYNTAX) {
            change.ifPresent(found -> learnDialect(found.before(), Analyses.instead(found.after())));
        } else if (error.kind() == SqlErrorKind.UNKNOWN_FUNCTION && name != null) {
            learnDialect(name, change.map(Analyses::changed).orElse(Analyses.of(error)));
        } else if (error.kind() == SqlErrorKind.UNKNOWN_TABLE && name != null) {
            only(tables().filter(table -> before.tables().stream()
                            .noneMatch(use -> use.table().equals(table))))
                    .ifPresent(table -> correct(name, table));
        } else if (error.kind() == SqlErrorKind.UNKNOWN_COLUMN && name != null) {
            learnColumn(name, before);
        }
    }

    /** Either the column was looked for in the wrong table, or the one column that is new took its place. */
    private void learnColumn(String name, Needs before) {
        Optional<QueryFacts.Place> elsewhere =
                only(solved.facts().places().filter(place -> place.column().equalsIgnoreCase(name)));
        if (elsewhere.isPresent()) {
            lessons.add(new Lesson.TableRelationship(
                    String.join(" ", Words.split(name)),
                    catalog.label(elsewhere.get().table())));
        } else {
            only(solved.facts()
                            .places()
                            .filter(place -> before.tables().stream()
                                    .noneMatch(use -> use.table().equals(place.table())
                                            && use.columns().containsKey(place.column()))))
                    .ifPresent(place -> correct(name, place));
        }
    }

    private void correct(String written, TableName table) {
        lessons.add(new Lesson.NameCorrection(Mentions.bare(written), catalog.label(table), null));
    }

    private void correct(String written, QueryFacts.Place place) {
        lessons.add(new Lesson.NameCorrection(Mentions.bare(written), place.column(), catalog.label(place.table())));
    }

    private void learnDialect(String written, String advice) {
        lessons.add(new Lesson.DialectLearning(written, advice, solved.meaning().question()));
    }

    private Stream<TableName> tables() {
        return solved.facts().columns().keySet().stream();
    }

    private static <T> Optional<T> only(Stream<T> candidates) {
        List<T> found = candidates.limit(2).toList();
        return found.size() == 1 ? Optional.of(found.getFirst()) : Optional.empty();
    }
}
