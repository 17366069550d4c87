package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Condition;
import dev.plainquery.sqlgen.planner.plan.Condition.Not;
import dev.plainquery.sqlgen.planner.plan.Condition.OneOf;
import dev.plainquery.sqlgen.planner.plan.Condition.Related;
import dev.plainquery.sqlgen.planner.plan.Condition.Some;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Bucket;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Ranking;
import dev.plainquery.sqlgen.planner.plan.Request;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.List;
import java.util.stream.Stream;

/** Makes a request by editing the last one: "what about France?", "by city", "only 2024", "top 3". */
final class FollowUp {
    private final Sentence sentence;
    private final Reference reference;
    private final Request previous;
    private final Context context;
    private final Draft draft = new Draft();

    FollowUp(Sentence sentence, Reference reference, Request previous, Context context) {
        this.reference = reference;
        this.sentence = sentence;
        this.previous = previous;
        this.context = context;
    }

    Request request() {
        boolean fragment = sentence.shown.stream()
                .allMatch(it -> it.isTotal()
                        && it.table().equals(previous.mainTable())
                        && sentence.items().stream()
                                        .filter(item -> !(item instanceof Word))
                                        .count()
                                == 1);
        if (reference == Reference.NONE && !fragment) {
            throw new Unreadable("It does not continue the last question.");
        }
        if (sentence.items().stream().allMatch(Word.class::isInstance)
                && !sentence.has(Symbol.SORT, Symbol.DIRECTION, Symbol.DETAILS, Symbol.SHARE)
                && !isListThem()) {
            throw new Unreadable("I could not tell what to change.");
        }
        if (asksWhichAreOfAKind()) {
            throw new Unreadable("I could not tell how to pick those out; ask it as one question.");
        }
        draft.subject = previous.subject();
        draft.shown.addAll(previous.shown());
        draft.groups.addAll(previous.groups());
        draft.conditions.addAll(previous.conditions());
        draft.ranking = previous.ranking();
        draft.sorts.addAll(previous.sorts());
        draft.detail = previous.detail();
        sentence.conditions.forEach(this::filter);
        show();
        group();
        NewQuestion.finish(sentence, context, draft);
        return draft.request();
    }

    /** "Which of those are gifts?" wants fewer rows, and is not answered by showing something else. */
    private boolean asksWhichAreOfAKind() {
        List<Item> rest = sentence.items().stream()
                .dropWhile(item -> !(item instanceof Word word && word.text().equals("which")))
                .skip(1)
                .dropWhile(item -> item.symbol() == Symbol.OF || item.symbol() == Symbol.THEM)
                .toList();
        return rest.size() > 1
                && rest.getFirst().symbol() == Symbol.IS
                && Clause.holds(rest.subList(1, 2), Symbol.ENTITY, Symbol.TEXT, Symbol.KEY)
                && sentence.conditions.stream().allMatch(Related.class::isInstance)
                && !Clause.holds(rest, Symbol.RANKED, Symbol.OF);
    }

    private boolean isListThem() {
        return sentence.has(Symbol.ASK)
                && sentence.has(Symbol.THEM)
                && previous.hasTotals()
                && previous.groups().isEmpty()
                && previous.subject() == null
                && !sentence.has(Symbol.VERB, Symbol.HAPPEN, Symbol.HAVE, Symbol.FROM, Symbol.IN);
    }

    private boolean narrows() {
        return reference == Reference.CONTINUES;
    }

    private void filter(Condition condition) {
        if (condition instanceof Related) {
            draft.conditions.add(condition);
            return;
        }
        if (narrows() && previous.ranking() != null) {
            throw new Unreadable("I cannot narrow down the rows of a ranking; ask it as one question.");
        }
        List<Condition> edited = draft.conditions.stream()
                .map(old -> previous.conditions().contains(old) ? replaced(old, condition) : old)
                .toList();
        if (edited.equals(draft.conditions)
                || (narrows() && !sentence.has(Symbol.ALSO) && !(condition instanceof OneOf))) {
            draft.conditions.add(condition);
        } else if (narrows()) {
            throw new Unreadable("I could not tell whether you want both or either; ask it as one question.");
        } else {
            draft.conditions.clear();
            draft.conditions.addAll(edited);
        }
    }

    /** A condition gives way to one on the same column, also under "with no ...". One place gives way to another. */
    private Condition replaced(Condition old, Condition with) {
        if (old instanceof Not(Some some)) {
            return new Not(new Some(
                    some.table(),
                    some.conditions().stream().map(part -> replaced(part, with)).toList()));
        }
        boolean places = sentence.has(Symbol.ABOUT)
                && Stream.of(old, with)
                        .allMatch(it -> it instanceof OneOf value && context.says(value.tested(), WordClass.PLACE));
        boolean names = sentence.has(Symbol.ABOUT)
                && old.table().equals(with.table())
                && Stream.of(old, with).allMatch(it -> it instanceof OneOf value && context.identifies(value.tested()));
        return places || names || (old.subject().isPresent() && old.subject().equals(with.subject())) ? with : old;
    }

    private void show() {
        List<Expression> shown = sentence.shown;
        if (shown.isEmpty()) {
            if (isListThem()
                    && sentence.groups.isEmpty()
                    && !sentence.has(
                            Symbol.RANKED, Symbol.LIMIT, Symbol.SORT, Symbol.SORTED, Symbol.ABOUT, Symbol.ONLY)) {
                replaceShown(List.of(previous.topic()));
            }
            return;
        }
        if (shown.equals(List.of(previous.topic())) && sentence.has(Symbol.ABOUT, Symbol.ONLY, Symbol.RANKED)) {
            return;
        }
        if (sentence.has(Symbol.ONLY)
                && !sentence.conditions.isEmpty()
                && shown.stream().allMatch(Rows.class::isInstance)) {
            // "Only cancelled orders" narrows what is shown, whatever that is.
            return;
        }
        if (sentence.has(Symbol.ABOUT) && shown.stream().anyMatch(Rows.class::isInstance)) {
            throw new Unreadable(
                    "I could not tell which parts of the last question still hold; ask it as one question.");
        }
        boolean adds = sentence.has(Symbol.ALSO) || sentence.items().getFirst().symbol() == Symbol.AND;
        boolean totals = shown.stream().anyMatch(Expression::isTotal);
        if (adds && (!totals || previous.hasTotals() || !sentence.groups.isEmpty())) {
            draft.shown.addAll(shown);
        } else if (totals && previous.hasTotals() && !countsTheRows(shown)) {
            draft.shown.removeIf(Expression::isTotal);
            draft.shown.addAll(shown);
            draft.sorts.removeIf(sort -> sort.key().isTotal());
            Ranking ranking = draft.ranking;
            if (ranking != null && ranking.key().isTotal() && sentence.has(Symbol.ABOUT)) {
                draft.ranking =
                        new Ranking(shown.getFirst(), ranking.descending(), ranking.rows(), ranking.target(), false);
            }
        } else if (totals && previous.conditions().stream().anyMatch(Condition::isOnTotal) && !countsTheRows(shown)) {
            draft.shown.addAll(shown);
        } else {
            replaceShown(shown);
        }
    }

    private boolean countsTheRows(List<Expression> shown) {
        return shown.equals(List.of(MeasureRules.counting(previous.topic(), context)));
    }

    private void replaceShown(List<Expression> shown) {
        boolean totals = shown.stream().anyMatch(Expression::isTotal);
        if (previous.ranking() != null
                && previous.ranking().target() == null
                && previous.ranking().key().isTotal()) {
            throw new Unreadable("I cannot follow up the groups of a ranking; ask it as one question.");
        }
        draft.shown.clear();
        draft.shown.addAll(shown);
        draft.groups.clear();
        draft.sorts.removeIf(sort -> totals || sort.key().isTotal());
        TableName things = previous.topic() instanceof Rows rows ? rows.table() : null;
        boolean own = sentence.has(Symbol.THEIR)
                || sentence.has(Symbol.OF, Symbol.FOR)
                || shown.stream().anyMatch(Rows.class::isInstance);
        draft.subject = totals
                ? null
                : NewQuestion.subject(sentence, context)
                        .or(() -> shown.stream()
                                .filter(context::identifies)
                                .map(Expression::table)
                                .findFirst())
                        .orElse(own ? things : null);
        if (things != null && draft.subject != null && !draft.subject.equals(things)) {
            // "Their genres" leaves out the genres that none of them has.
            draft.conditions.add(new Related(things));
        }
    }

    private void group() {
        if (sentence.groups.isEmpty()) {
            return;
        }
        if (!sentence.has(Symbol.ALSO) && sentence.items().getFirst().symbol() != Symbol.AND) {
            draft.groups.clear();
            if (previous.hasTotals()) {
                // "By city" after the top customers asks for the top cities.
                regroup();
            } else if (sentence.shown.isEmpty() && !sentence.has(Symbol.RANKED, Symbol.LIMIT)) {
                if (sentence.has(Symbol.VERB, Symbol.HAPPEN)) {
                    throw new Unreadable("I could not tell whether \"by\" asks for groups; ask it as one question.");
                }
                replaceShown(List.of(MeasureRules.counting(previous.topic(), context)));
            }
        }
        sentence.groups.forEach(group -> draft.groups.add(group.key()));
    }

    private void regroup() {
        Ranking ranking = draft.ranking;
        draft.shown.removeIf(it -> !it.isTotal() && !sentence.shown.contains(it));
        draft.sorts.removeIf(sort -> !sort.key().isTotal());
        draft.subject = null;
        if (ranking != null) {
            if (!ranking.key().isTotal() || sentence.groups.getFirst().key() instanceof Bucket) {
                throw new Unreadable("I could not tell whether the ranking still holds; ask it as one question.");
            }
            draft.shown.add(ranking.key());
            draft.ranking = new Ranking(ranking.key(), ranking.descending(), ranking.rows(), null, false);
        }
    }
}
