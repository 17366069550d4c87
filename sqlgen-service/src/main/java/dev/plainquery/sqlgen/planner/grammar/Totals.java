package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Group;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Condition;
import dev.plainquery.sqlgen.planner.plan.Condition.During;
import dev.plainquery.sqlgen.planner.plan.Condition.Related;
import dev.plainquery.sqlgen.planner.plan.Currencies;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Formula;
import dev.plainquery.sqlgen.planner.plan.Expression.Metric;
import dev.plainquery.sqlgen.planner.plan.Expression.Overall;
import dev.plainquery.sqlgen.planner.plan.Expression.Percent;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Expression.Share;
import dev.plainquery.sqlgen.planner.plan.Reduction;
import dev.plainquery.sqlgen.planner.plan.Sort;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide.Use;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Settles the totals that a question implies: "orders by status" counts, and "quantity by product" adds up. */
final class Totals {
    /** A question with a grouping more likely asks for a total than for a list. */
    private static final double LISTED_BY_GROUP = 0.6;

    private final Sentence sentence;
    private final Context context;
    private final Draft draft;

    Totals(Sentence sentence, Context context, Draft draft) {
        this.sentence = sentence;
        this.context = context;
        this.draft = draft;
    }

    void settle() {
        if (sentence.word(Symbol.IN_TOTAL)
                .filter(word -> word.detail().equals("average"))
                .isPresent()) {
            draft.shown.replaceAll(it -> isNumber(it)
                            || (it instanceof Aggregate total
                                    && total.reduction().startsAtZero())
                    ? new Aggregate(Reduction.AVG, it)
                    : it);
        }
        if (draft.shown.isEmpty() && draft.groups.isEmpty()) {
            return;
        }
        if (draft.ranking == null && !draft.hasTotals()) {
            if (draft.groups.isEmpty()) {
                addUpBareAmounts();
            } else {
                implyTotalsOfGroups();
            }
        }
        draft.shown.replaceAll(this::averagePer);
        if (sentence.has(Symbol.SHARE)) {
            share();
        }
    }

    /** "What is the population of Asia?" wants one figure; "the population of the countries in Asia" a list. */
    private void addUpBareAmounts() {
        boolean amountsOnly = !sentence.attributes.isEmpty()
                && sentence.attributes.size() == draft.shown.size()
                && sentence.attributes.stream()
                        .allMatch(it -> it.symbol() == Symbol.AMOUNT
                                && (sentence.has(Symbol.IN_TOTAL)
                                        ? context.isAdditive(it.expression())
                                        : context.isUsuallySummed(it.expression())));
        boolean saysTotal = sentence.has(Symbol.IN_TOTAL)
                || draft.shown.stream()
                        .anyMatch(it -> it instanceof Field field
                                && context.schema().guide(field).words().startsWith("total "));
        boolean singular = sentence.attributes.stream().noneMatch(it -> it.form() == Form.PLURAL);
        boolean narrowed = draft.conditions.stream().anyMatch(condition -> !(condition instanceof Related));
        boolean oneRow = draft.conditions.stream()
                .anyMatch(condition -> condition
                        .subject()
                        .filter(it -> context.identifies(it)
                                && it.table().equals(draft.shown.getFirst().table()))
                        .isPresent());
        if (amountsOnly
                && draft.sorts.isEmpty()
                && !sentence.has(Symbol.DISTINCT)
                && !oneRow
                && (saysTotal || (draft.subject == null && singular && narrowed && context.previous() == null))) {
            total(it -> new Aggregate(Reduction.SUM, it));
        }
    }

    private void implyTotalsOfGroups() {
        boolean each = sentence.groups.stream().allMatch(group -> group.word() == Symbol.EACH);
        boolean ownRows = draft.groups.size() == 1
                && draft.groups.getFirst() instanceof Rows rows
                && draft.shown.stream().noneMatch(it -> context.fansOut(rows.table(), it.table()));
        if (!ownRows
                && !draft.shown.isEmpty()
                && draft.shown.stream().allMatch(it -> isNumber(it) || draft.groups.contains(it))
                && !draft.groups.containsAll(draft.shown)
                && (!each
                        || (draft.subject == null
                                && draft.shown.stream()
                                        .allMatch(it -> context.isUsuallySummed(it) || draft.groups.contains(it))))) {
            total(this::usualTotal);
        } else if (!ownRows
                && draft.shown.size() == 1
                && draft.shown.getFirst() instanceof Rows rows
                && !each
                && sentence.word(Symbol.ASK)
                        .filter(word -> Words.fold(word.text()).contains("list"))
                        .isEmpty()) {
            total(it -> Aggregate.countOf(rows.table()));
        } else if (draft.conditions.stream().noneMatch(Condition::isOnTotal)
                && draft.sorts.stream().noneMatch(sort -> sort.key().isTotal())
                && !sentence.has(Symbol.SHARE)) {
            listGroups(ownRows, each);
        }
    }

    /** "The name of each author" and "list customers by country" total nothing. */
    private void listGroups(boolean ownRows, boolean each) {
        Expression first = draft.groups.getFirst();
        if (!ownRows && each && first instanceof Rows && draft.shown.stream().anyMatch(this::isNumber)) {
            throw new Unreadable(
                    "There are several of those for each; say whether you want their total or their average.");
        }
        if (draft.shown.isEmpty() && !each) {
            throw new Unreadable("I could not tell what you would like to see.");
        }
        context.choices().pay(ownRows ? 0 : LISTED_BY_GROUP);
        if (ownRows) {
            draft.subject = first.table();
        } else if (draft.sorts.isEmpty()) {
            draft.groups.forEach(group -> draft.sorts.add(new Sort(group, false)));
        }
        if (!ownRows || draft.shown.isEmpty()) {
            draft.shown.addAll(0, draft.groups);
        }
        draft.groups.clear();
    }

    private void total(UnaryOperator<Expression> totalling) {
        draft.shown.replaceAll(it -> draft.groups.contains(it) ? it : totalling.apply(it));
        draft.subject = null;
    }

    private Expression usualTotal(Expression number) {
        if (!context.isAdditive(number) && !context.says(number, WordClass.RATING)) {
            throw new Unreadable("Say whether you want its average, minimum or maximum.");
        }
        return new Aggregate(context.isAdditive(number) ? Reduction.SUM : Reduction.AVG, number);
    }

    /** "The average amount per receipt" is one figure, where "the average amount by store" is one for each store. */
    private Expression averagePer(Expression shown) {
        if (!(shown instanceof Aggregate outer) || outer.reduction().startsAtZero()) {
            return shown;
        }
        Optional<Expression> per = sentence.groups.stream()
                .filter(group -> group.word() == Symbol.PER)
                .map(Group::key)
                .findFirst();
        Expression number = outer.argument();
        Expression summed =
                number instanceof Aggregate sum && sum.reduction() == Reduction.SUM ? sum.argument() : number;
        if (per.isPresent() && per.get().equals(new Rows(number.table())) && !summed.isTotal()) {
            draft.groups.remove(per.get());
            return new Aggregate(outer.reduction(), summed);
        }
        if (number.isTotal()) {
            // With nothing to take totals for, the average of revenue is that of one sale.
            return per.isEmpty() && !summed.isTotal() ? new Aggregate(outer.reduction(), summed) : shown;
        }
        boolean ofLines = per.filter(Rows.class::isInstance)
                .filter(things ->
                        context.trade().lines(context.guide(things.table())).contains(context.guide(number.table())))
                .isPresent();
        return ofLines && outer.reduction() == Reduction.AVG && context.isAdditive(number)
                ? new Aggregate(Reduction.AVG, new Aggregate(Reduction.SUM, number))
                : shown;
    }

    /** The one condition that is not about time or currency picks the part; with none, each group is a part. */
    private void share() {
        if (draft.ranking != null) {
            throw new Unreadable("I cannot rank by a share.");
        }
        if (!draft.hasTotals() && draft.shown.size() == 1) {
            total(it -> it instanceof Rows rows ? Aggregate.countOf(rows.table()) : usualTotal(it));
        }
        List<Expression> totals =
                draft.shown.stream().filter(Expression::isTotal).toList();
        if (totals.size() != 1
                || (totals.getFirst() instanceof Aggregate total
                        ? total.reduction() != Reduction.COUNT && total.reduction() != Reduction.SUM
                        : !(totals.getFirst() instanceof Metric))) {
            throw new Unreadable("I could not tell what the share is of.");
        }
        Expression whole = totals.getFirst();
        List<Condition> narrowing = draft.conditions.stream()
                .filter(condition ->
                        !(condition instanceof Related related) || context.fansOut(whole.table(), related.table()))
                .toList();
        List<Condition> parts = narrowing.stream()
                .filter(condition -> !(condition instanceof During || (isCurrency(condition) && !isCount(whole))))
                .toList();
        if (parts.isEmpty() && !draft.groups.isEmpty()) {
            draft.shown.add(new Share(whole));
            return;
        }
        parts = parts.isEmpty() ? narrowing : parts;
        if (parts.size() != 1 || (!(whole instanceof Aggregate) && !draft.groups.isEmpty())) {
            throw new Unreadable("I could not tell which conditions pick the part, and which the whole.");
        }
        Expression part = whole instanceof Aggregate total
                ? total.onlyWhere(parts.getFirst())
                : new Overall(whole, List.copyOf(draft.conditions));
        draft.conditions.removeAll(parts);
        draft.shown.set(draft.shown.indexOf(whole), new Percent(part, whole));
    }

    private static boolean isCurrency(Condition condition) {
        return condition.subject().filter(Currencies::isCurrency).isPresent();
    }

    private static boolean isCount(Expression total) {
        return total instanceof Aggregate count && count.reduction().counts();
    }

    private boolean isNumber(Expression expression) {
        return expression instanceof Formula
                || (expression instanceof Field field
                        && context.schema().guide(field).use() == Use.NUMBER);
    }
}
