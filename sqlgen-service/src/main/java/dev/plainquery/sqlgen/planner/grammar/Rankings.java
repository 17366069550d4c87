package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Filter;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Ranked;
import dev.plainquery.sqlgen.planner.linking.Item.Sorted;
import dev.plainquery.sqlgen.planner.linking.Item.Top;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Condition.Matches;
import dev.plainquery.sqlgen.planner.plan.Condition.OneOf;
import dev.plainquery.sqlgen.planner.plan.Condition.Related;
import dev.plainquery.sqlgen.planner.plan.Condition.Some;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Ranking;
import dev.plainquery.sqlgen.planner.plan.Reduction;
import dev.plainquery.sqlgen.planner.plan.Request;
import dev.plainquery.sqlgen.planner.plan.Sort;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide.Use;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import dev.plainquery.sqlgen.planner.search.Choices.Option;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Settles what a question ranks, and by what. Keys that are left over go to {@link Sorts}. */
final class Rankings {
    /** How many are shown when a question asks for "the best" of something in the plural. */
    private static final int SEVERAL = 10;

    private final Sentence sentence;
    private final Context context;
    private final Draft draft;
    private final List<Sorted> sorts;

    Rankings(Sentence sentence, Context context, Draft draft) {
        this.sentence = sentence;
        this.context = context;
        this.draft = draft;
        this.sorts = new ArrayList<>(sentence.sorts);
    }

    void settle() {
        List<Ranked> superlatives = new ArrayList<>(Clause.only(sentence.items(), Ranked.class));
        superlatives.removeIf(this::askedAsFigure);
        List<Top> tops = Clause.only(sentence.items(), Top.class);
        if (superlatives.size() > 1 || tops.size() > 1) {
            throw new Unreadable("I can rank by only one thing in a question.");
        }
        if (sentence.has(Symbol.EXTREMES)) {
            extremes();
        } else if (!superlatives.isEmpty()) {
            superlative(superlatives.getFirst(), tops.stream().findFirst());
        } else if (!tops.isEmpty()) {
            top(tops.getFirst());
        } else if (draft.ranking != null
                && sorts.size() == 1
                && !sorts.getFirst().explicit()) {
            // "What about by units sold?"
            top(new Top(draft.ranking.rows(), draft.ranking.descending(), true));
        }
        new Sorts(sentence, context, draft).settle(sorts);
    }

    /** "What is the highest price?" asks for a figure, where "the highest priced product" asks for a thing. */
    private boolean askedAsFigure(Ranked ranked) {
        List<Item> items = sentence.items();
        int index = items.indexOf(ranked);
        List<Item> before = items.subList(0, index).reversed().stream()
                .dropWhile(item -> item.symbol() == Symbol.IS)
                .toList();
        boolean leads = before.isEmpty()
                || Clause.holds(before.subList(0, 1), Symbol.ASK, Symbol.AND, Symbol.COMMA, Symbol.ABOUT, Symbol.GROUP)
                || (draft.shown.isEmpty()
                        && context.previous() == null
                        && Clause.only(before, Entity.class).isEmpty());
        boolean asksWhich = context.previous() != null
                && sentence.word(Symbol.ASK)
                        .filter(word -> word.text().equals("which"))
                        .isPresent();
        if (!leads
                || asksWhich
                || ranked.implied()
                || describedNoun(index).isPresent()
                || sentence.has(Symbol.LIMIT)
                || (ranked.key().isTotal()
                        && sentence.groups.isEmpty()
                        && !(ranked.key() instanceof Aggregate sum && sum.reduction() == Reduction.SUM))) {
            return false;
        }
        if (draft.subject != null
                && sentence.subject().isPresent()
                && items.indexOf(sentence.subject().get()) > index) {
            // In "the highest price of the products", the products are not asked for.
            draft.shown.remove(new Rows(draft.subject));
            draft.conditions.add(new Related(draft.subject));
            draft.subject = null;
        }
        draft.shown.add(new Aggregate(ranked.descending() ? Reduction.MAX : Reduction.MIN, ranked.key()));
        return true;
    }

    private void superlative(Ranked ranked, Optional<Top> top) {
        int index = sentence.items().indexOf(ranked);
        Optional<Item> noun = describedNoun(index);
        checkScope(ranked, sentence.items().subList(0, index));
        if (ranked.implied()
                && Clause.holds(
                        sentence.items().stream().skip(index + 1L).limit(1).toList(), Symbol.COMMA, Symbol.AND)
                && index < 3) {
            throw noKey();
        }
        Expression owner = noun.map(Clause::expressionOf)
                .or(() -> Owners.of(sentence.items().subList(0, index), context))
                .or(() -> draft.things().stream().findFirst())
                // "The cheapest tent"
                .or(() -> sentence.items().stream()
                        .skip(index + 1L)
                        .limit(1)
                        .filter(next -> ranked.implied()
                                && next instanceof Filter filter
                                && filter.condition() instanceof Matches)
                        .flatMap(Item::tables)
                        .<Expression>map(Rows::new)
                        .findFirst())
                .orElse(null);
        Expression key = ranked.key();
        Symbol word = ranked.word();
        if (ranked.implied() && !sorts.isEmpty() && !sorts.getFirst().explicit()) {
            // "The best-selling products by revenue"
            key = sorts.removeFirst().key();
            word = Symbol.BY;
        }
        boolean plural = noun.filter(Rankings::isPlural).isPresent();
        if (plural && top.isEmpty() && sorts.stream().map(Sorted::key).toList().equals(List.of(key))) {
            return;
        }
        int rows =
                top.map(Top::rows).filter(count -> count > 0).orElse(plural && sentence.groups.isEmpty() ? SEVERAL : 0);
        if (owner == null && (ranked.implied() || rows == 0) && draft.groups.isEmpty()) {
            throw new Unreadable("I could not tell what is to be ranked.");
        }
        rank(key, word, ranked.implied(), ranked.descending(), rows, owner);
    }

    /** "The teams where Ada is the highest scorer" ranks within each team, and not among Ada's own rows. */
    private static void checkScope(Ranked ranked, List<Item> before) {
        List<Item> words =
                before.reversed().stream().takeWhile(Word.class::isInstance).toList();
        boolean saidOfAValue = words.size() < before.size()
                && Clause.holds(words, Symbol.IS)
                && !Clause.holds(words, Symbol.ASK, Symbol.THAT, Symbol.AND)
                && before.get(before.size() - words.size() - 1) instanceof Filter filter
                && filter.condition() instanceof OneOf value
                && value.table().equals(ranked.key().table())
                && Clause.holds(before, Symbol.THAT);
        if (saidOfAValue) {
            throw new Unreadable("I cannot tell where a value comes first among others.");
        }
    }

    private void top(Top top) {
        Optional<Item> noun = describedNoun(sentence.items().indexOf(top));
        Request previous = context.previous();
        Expression owner = noun.map(Clause::expressionOf)
                .or(() -> draft.things().stream().findFirst())
                .orElse(null);
        int rows = top.rows() > 0 ? top.rows() : noun.filter(Rankings::isPlural).isPresent() ? SEVERAL : 0;
        if (!sorts.isEmpty()) {
            Sorted key = sorts.removeFirst();
            boolean descending =
                    key.descending() != null ? key.descending() : top.ranks() ? top.descending() : !key.explicit();
            rank(key.key(), Symbol.BY, false, descending, rows, owner);
        } else if (previous != null) {
            Expression key = previous.rankable(context.schema()).orElseThrow(Rankings::noKey);
            boolean wasDescending = previous.ranking() != null
                    ? previous.ranking().descending()
                    : previous.sorts().stream().limit(1).allMatch(Sort::descending);
            rank(key, Symbol.HIGHEST, false, top.descending() == wasDescending, rows, owner);
        } else if (!top.ranks() && owner instanceof Rows things && !draft.hasTotals()) {
            // "Show 5 customers": any will do, and the same ones each time.
            TableGuide table = context.guide(things.table());
            Field key = new Field(table.name(), table.key().stream().findFirst().orElseThrow(Rankings::noKey));
            rank(key, Symbol.HIGHEST, false, false, rows, owner);
        } else {
            Expression key = draft.shown.stream()
                    .filter(it -> it.isTotal()
                            || (it instanceof Field field
                                    && context.schema().guide(field).use() == Use.NUMBER))
                    .findFirst()
                    .orElseThrow(Rankings::noKey);
            rank(key, Symbol.BY, false, top.descending(), rows, key.equals(owner) ? new Rows(key.table()) : owner);
        }
    }

    private void extremes() {
        TableGuide table =
                context.guide(sentence.subject().orElseThrow(Rankings::noKey).table());
        Expression worth = context.either(context.trade().priceOrWorth(table), noKey().reason());

        draft.ranking = new Ranking(worth, true, 0, table.name(), true);
    }

    private void rank(
            Expression number, Symbol word, boolean implied, boolean descending, int rows, @Nullable Expression owner) {
        boolean things = owner != null && context.identifies(owner);
        Expression key =
                owner == null ? number : new Sorts(sentence, context, draft).totalled(number, word, implied, owner);

        if (draft.shown.isEmpty() && draft.groups.isEmpty()) {
            draft.shown.add(owner == null ? new Rows(key.table()) : owner);
        }
        draft.shown.replaceAll(it -> it.equals(number) ? key : it);
        if (things
                && owner != null
                && !descending
                && rows == 0
                && context.schema().isZeroForNoRows(key)
                && !countsThoseWithNone(owner.table(), key.table())) {
            draft.conditions.add(new Some(owner.table(), List.of(new Related(key.table()))));
        }
        draft.sorts.clear();
        draft.ranking = new Ranking(key, descending, rows, things && owner != null ? owner.table() : null, false);
    }

    /** Where some things have none, "the fewest" may mean those or may not, so the asker is asked. */
    private boolean countsThoseWithNone(TableName things, TableName counted) {
        Optional<Word> said = sentence.word(Symbol.EVEN_NONE);
        if (said.isPresent()
                || !context.schema()
                        .someHaveNone(
                                context.joins().tree().path(things, counted).getFirst())) {
            return said.filter(word -> word.detail().equals("no")).isEmpty();
        }
        return context.choices()
                .pick(
                        List.of(
                                new Option<>(true, 0, context.joins().appended(", including those with none")),
                                new Option<>(false, 0, context.joins().appended(", among those with any"))),
                        "");
    }

    /** The noun straight after a superlative or a number of rows. */
    private Optional<Item> describedNoun(int index) {
        return sentence.items().stream()
                .skip(index + 1L)
                .dropWhile(item -> item instanceof Filter || item instanceof Ranked)
                .findFirst()
                .filter(item -> (item instanceof Entity entity && entity.isNoun())
                        || (item instanceof Attribute attribute && attribute.form() != Form.VERB));
    }

    private static boolean isPlural(Item noun) {
        return (noun instanceof Entity entity ? entity.form() : ((Attribute) noun).form()) == Form.PLURAL;
    }

    private static Unreadable noKey() {
        return new Unreadable("I could not tell by what to rank them.");
    }
}
