package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Measure;
import dev.plainquery.sqlgen.planner.linking.Item.Ranked;
import dev.plainquery.sqlgen.planner.linking.Item.Sorted;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.JoinTree.Step;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Superlatives and orders. */
final class RankingRules {
    private static final String KEY = "key:(attribute|MEASURE)";

    static final List<Rule> RULES = List.of(
            new Rule(
                    "the most orders",
                    "end:MOST OF? DISTINCT? kept:(FILTER*) it:(ENTITY|TEXT)",
                    clause -> Clause.join(
                            ranked(
                                    clause,
                                    MeasureRules.countingOrTallying(clause.expression("it"), clause.context()),
                                    false),
                            clause.items("kept"))),
            new Rule(
                    "the highest price",
                    "end:(HIGHEST|MOST) (IN|OF)? kept:(FILTER*) key:(AMOUNT|DATE|MEASURE|KEY)",
                    RankingRules::superlative),
            new Rule(
                    "whose price is the highest",
                    "key:(AMOUNT|DATE|MEASURE) kept:((link* FILTER)*) IS? end:(HIGHEST|MOST) (?!ENTITY)",
                    RankingRules::superlative),
            new Rule(
                    "who won the most",
                    "it:ENTITY end:(MOST|COMMONEST) (?!ENTITY|TEXT)",
                    clause -> clause.entity("it").isNoun()
                            ? null
                            : List.of(ranked(
                                    clause,
                                    Aggregate.countOf(clause.entity("it").table()),
                                    false))),
            new Rule(
                    "the most common city",
                    "end:COMMONEST (?=FILTER* (attribute|ENTITY|UNIT)|link|FILTER|STOP|$)",
                    RankingRules::commonest),
            new Rule(
                    "and how many?",
                    "COUNT (?!ENTITY|attribute|MEASURE)",
                    clause -> clause.before().stream()
                            .flatMap(item -> item instanceof Ranked ranked
                                    ? Stream.of(ranked.key())
                                    : item instanceof Measure measure ? Stream.of(measure.total()) : Stream.empty())
                            .filter(total -> total instanceof Aggregate count
                                    && count.reduction().counts())
                            .findFirst()
                            .map(count -> List.<Item>of(new Measure(count)))
                            .orElse(null)),
            new Rule(
                    "which has the most?",
                    "end:(MOST|HIGHEST) (?=STOP|THEM|$)",
                    clause -> Optional.ofNullable(clause.context().previous())
                            .flatMap(previous -> previous.rankable(clause.schema()))
                            .map(key -> List.of(ranked(clause, key, false)))
                            .orElse(null)),
            new Rule(
                    "in reverse alphabetical order",
                    "IN? (way:DIRECTION ALPHABETICAL|ALPHABETICAL (IN? after:DIRECTION)?)",
                    clause -> List.of(new Word(
                            Symbol.DIRECTION,
                            clause.has("way")
                                    ? clause.word("way").detail()
                                    : clause.has("after") ? clause.word("after").detail() : Word.UP,
                            "alphabetical"))),
            new Rule(
                    "in descending order of age",
                    "(SORT THEM? BY?)? IN? way:DIRECTION SORT? (OF|BY|FOR)? THEIR? " + KEY,
                    RankingRules::sorted),
            new Rule(
                    "sorted by age, descending",
                    "SORT THEM? by:(BY|OF|IN)? THEIR? " + KEY + " COMMA? IN? way:DIRECTION?",
                    clause -> !clause.has("by")
                                    && !Clause.holds(
                                            clause.before(),
                                            Symbol.ENTITY,
                                            Symbol.TEXT,
                                            Symbol.MEASURE,
                                            Symbol.KEY,
                                            Symbol.AMOUNT)
                                    && clause.context().previous() == null
                            ? null
                            : sorted(clause)),
            new Rule("sort the shops by size", "BY THEIR? " + KEY + " COMMA? IN? way:DIRECTION?", RankingRules::byKey),
            new Rule(
                    "top customers by orders",
                    "BY it:ENTITY",
                    clause -> clause.entity("it").form() == Form.PLURAL
                                    && clause.mentions(Symbol.LIMIT, Symbol.SORT)
                                    && !clause.mentions(Symbol.RANKED, Symbol.SORTED, Symbol.MEASURE)
                            ? List.of(
                                    Word.of(Symbol.BY),
                                    new Measure(Aggregate.countOf(
                                            clause.entity("it").table())))
                            : null),
            new Rule(
                    "by country and then by name",
                    "first:SORTED (AND|COMMA)+ " + KEY + " IN? way:DIRECTION?",
                    clause -> Clause.join(clause.item("first"), sorted(clause))));

    private RankingRules() {}

    private static List<Item> superlative(Clause clause) {
        Item key = clause.item("key");
        if ((key.symbol() == Symbol.DATE || key.symbol() == Symbol.KEY)
                && clause.word("end").symbol() == Symbol.MOST) {
            throw new Unreadable("I could not tell what is to be counted.");
        }
        boolean implied = List.of(Form.IMPLIED, Form.VERB)
                .contains(key instanceof Attribute attribute ? attribute.form() : ((Measure) key).form());
        return Clause.join(ranked(clause, Clause.expressionOf(key), implied), clause.items("kept"));
    }

    private static Item ranked(Clause clause, Expression key, boolean implied) {
        return new Ranked(key, clause.word("end").isUp(), clause.word("end").symbol(), implied);
    }

    private static @Nullable List<Item> commonest(Clause clause) {
        Context context = clause.context();
        List<Item> nouns = Stream.concat(
                        clause.after().stream()
                                .takeWhile(item -> !(item instanceof Word word) || word.symbol() == Symbol.UNIT),
                        clause.all().stream())
                .filter(item -> item instanceof Attribute || item instanceof Entity)
                .toList();
        if (nouns.isEmpty()) {
            return null;
        }
        Expression noun = Clause.expressionOf(nouns.getFirst());
        if (nouns.getFirst() instanceof Entity entity
                && entity.role() != null
                && Clause.only(clause.before(), Attribute.class).stream()
                        .map(Attribute::expression)
                        .anyMatch(it -> it.table().equals(noun.table()) && context.says(it, WordClass.PLACE))) {
            // A town can be the commonest destination though none of its depots is.
            throw new Unreadable("I could not tell whether to rank the places or the "
                    + context.guide(noun.table()).plural() + " in them.");
        }
        List<TableName> others = nouns.stream()
                .skip(1)
                .filter(Entity.class::isInstance)
                .flatMap(Item::tables)
                .distinct()
                .filter(table -> context.fansOut(noun.table(), table))
                .toList();
        if (others.isEmpty() && noun instanceof Field field && !context.identifies(noun)) {
            // In a table keyed by the column and a parent, each value occurs once for each parent, popular or not.
            if (context.guide(field.table()).key().contains(field.column()) && clause.mentions(Symbol.FILTER)) {
                throw new Unreadable("I could not tell by what to judge \""
                        + clause.word("end").text() + "\".");
            }
            others = List.of(field.table());
        }
        List<TableName> counted = others.isEmpty()
                ? context.tables().stepsFrom(noun.table()).stream()
                        .filter(Step::fansOut)
                        .map(Step::to)
                        .toList()
                : others;
        TableName table = context.either(
                counted,
                "I could not tell by what to judge \"" + clause.word("end").text() + "\".");
        return List.of(new Ranked(Aggregate.countOf(table), clause.word("end").isUp(), Symbol.MOST, true));
    }

    private static List<Item> sorted(Clause clause) {
        boolean explicit = Clause.only(clause.all(), Word.class).stream()
                        .anyMatch(word -> word.symbol() == Symbol.SORT
                                && !Words.fold(word.text()).startsWith("rank"))
                || Clause.only(clause.all(), Sorted.class).stream().anyMatch(Sorted::explicit);
        return List.of(new Sorted(
                clause.expression("key"),
                clause.has("way") ? Boolean.valueOf(!clause.word("way").isUp()) : null,
                explicit));
    }

    /** "By" sorts where the question ranks or sorts, or shows no total to be split up. */
    private static @Nullable List<Item> byKey(Clause clause) {
        Symbol key = clause.item("key").symbol();
        boolean numeric = key == Symbol.AMOUNT || key == Symbol.MEASURE;
        boolean totals = Clause.holds(clause.before(), Symbol.MEASURE)
                || (clause.context().previous() != null
                        && clause.context().previous().hasTotals());
        boolean sorts = clause.has("way") || (clause.mentions(Symbol.SORT) && !clause.mentions(Symbol.SORTED));
        boolean ranks = clause.mentions(Symbol.LIMIT, Symbol.RANKED) && (numeric || key == Symbol.DATE);
        return sorts || ranks || key == Symbol.MEASURE || (numeric && !totals) ? sorted(clause) : null;
    }
}
