package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.linking.Item.Sorted;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Expression.Bucket;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Reduction;
import dev.plainquery.sqlgen.planner.plan.Sort;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide.Use;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Settles what a question sorts by, and in which direction. */
final class Sorts {
    private final Sentence sentence;
    private final Context context;
    private final Draft draft;

    Sorts(Sentence sentence, Context context, Draft draft) {
        this.sentence = sentence;
        this.context = context;
        this.draft = draft;
    }

    /** @param asked the keys that no ranking has taken */
    void settle(List<Sorted> asked) {
        List<Sorted> sorts = new ArrayList<>(asked);
        Optional<Word> direction = sentence.word(Symbol.DIRECTION);
        if (sorts.isEmpty() && draft.ranking == null && (direction.isPresent() || sentence.has(Symbol.SORT))) {
            sorts.add(new Sorted(usualSortKey(direction), null, true));
        }
        if (!sorts.isEmpty()) {
            draft.sorts.clear();
        }
        for (Sorted sorted : sorts) {
            boolean ranks = !sorted.explicit();
            Expression key = sorted.key();
            if (key instanceof Field field
                    && context.schema().guide(field).use() == Use.TEXT
                    && context.says(field, WordClass.CALENDAR)) {
                throw new Unreadable(
                        "The values of " + field.column() + " are text, so I cannot put them in order of time.");
            }
            Expression owner = draft.subject != null
                    ? new Rows(draft.subject)
                    : draft.things().stream().findFirst().orElse(null);
            boolean numeric = key.isTotal()
                    || (key instanceof Field field
                            && context.schema().guide(field).use() == Use.NUMBER);
            if (owner != null && numeric && !owner.equals(key) && (context.identifies(owner) || ranks)) {
                key = totalled(key, Symbol.BY, false, owner);
            }
            boolean descending = sorted.descending() != null
                    ? sorted.descending()
                    : direction.map(word -> !word.isUp()).orElse(ranks && numeric);
            draft.sorts.add(new Sort(key, descending));
        }
    }

    /** What is sorted when the question gives only a direction. */
    private Expression usualSortKey(Optional<Word> direction) {
        boolean alphabetical =
                direction.filter(word -> word.text().equals("alphabetical")).isPresent();
        List<Expression> columns = Stream.concat(draft.groups.stream(), draft.shown.stream())
                .flatMap(it -> it instanceof Rows rows
                        ? context.guide(rows.table()).labels().stream().limit(1).map(ColumnGuide::field)
                        : Stream.of(it))
                .toList();
        List<Expression> fitting = columns.stream()
                .filter(it -> alphabetical
                        ? it instanceof Field field
                                && context.schema().guide(field).use() == Use.TEXT
                        : it.isTotal())
                .toList();
        if (!fitting.isEmpty() && !sentence.has(Symbol.DETAILS)) {
            return fitting.getFirst();
        }
        if (columns.size() != 1 || alphabetical) {
            throw new Unreadable("I could not tell what to sort by.");
        }
        return columns.getFirst();
    }

    /** A number that the ranked things have many of is added up, or averaged, where the words call for that. */
    Expression totalled(Expression number, Symbol word, boolean implied, Expression owner) {
        boolean things = context.identifies(owner);
        boolean many = things
                ? context.fansOut(owner.table(), number.table())
                : (!implied && draft.subject == null) || owner instanceof Bucket;
        if (number instanceof Aggregate sum && things && !context.fansOut(owner.table(), number.table())) {
            if (sum.reduction() != Reduction.SUM) {
                throw new Unreadable("Each " + context.guide(owner.table()).singular() + " has only one of those.");
            }
            return sum.argument();
        }
        if (number.isTotal() || !many) {
            return number;
        }
        if (context.says(number, WordClass.RATING)) {
            return new Aggregate(Reduction.AVG, number);
        }
        if (word == Symbol.BY
                ? context.isAdditive(number)
                : context.isUsuallySummed(number) && (word == Symbol.MOST || !things)) {
            return new Aggregate(Reduction.SUM, number);
        }
        if (word == Symbol.BY) {
            throw new Unreadable(
                    "There are several of those for each; say whether their average or their maximum counts.");
        }
        return number;
    }
}
