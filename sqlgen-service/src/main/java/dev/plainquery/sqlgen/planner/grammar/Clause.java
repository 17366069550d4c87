package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Dates;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Filter;
import dev.plainquery.sqlgen.planner.linking.Item.Measure;
import dev.plainquery.sqlgen.planner.linking.Item.Numeral;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Condition;
import dev.plainquery.sqlgen.planner.plan.Condition.Not;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide;
import dev.plainquery.sqlgen.planner.schema.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.stream.Stream;

/** The items that a rule has matched, among all those of the question. */
record Clause(List<Item> all, MatchResult match, Context context) {
    boolean has(String label) {
        return !items(label).isEmpty();
    }

    List<Item> items(String label) {
        return !match.namedGroups().containsKey(label) || match.start(label) < 0
                ? List.of()
                : all.subList(match.start(label), match.end(label));
    }

    <T extends Item> List<T> items(String label, Class<T> type) {
        return only(items(label), type);
    }

    Item item(String label) {
        return items(label).getFirst();
    }

    Word word(String label) {
        return (Word) item(label);
    }

    Entity entity(String label) {
        return (Entity) item(label);
    }

    Attribute attribute(String label) {
        return (Attribute) item(label);
    }

    Numeral numeral(String label) {
        return (Numeral) item(label);
    }

    Dates dates(String label) {
        return (Dates) item(label);
    }

    Condition condition(String label) {
        return ((Filter) item(label)).condition();
    }

    /** What an attribute, a measure or an entity stands for. */
    Expression expression(String label) {
        return expressionOf(item(label));
    }

    List<Item> before() {
        return all.subList(0, match.start());
    }

    List<Item> after() {
        return all.subList(match.end(), all.size());
    }

    boolean mentions(Symbol... symbols) {
        return holds(all, symbols);
    }

    /** A condition as a filter, negated if the match has an item labelled {@code not}. */
    List<Item> filterUnlessNot(Condition condition) {
        return List.of(new Filter(has("not") ? new Not(condition) : condition));
    }

    Schema schema() {
        return context.schema();
    }

    ColumnGuide column(String label) {
        return schema().guide(attribute(label).field());
    }

    /** Items and lists of items, as one list. */
    static List<Item> join(Object... pieces) {
        return Arrays.stream(pieces)
                .flatMap(piece -> piece instanceof List<?> list ? list.stream() : Stream.of(piece))
                .map(Item.class::cast)
                .toList();
    }

    static <T extends Item> List<T> only(List<Item> items, Class<T> type) {
        return items.stream().filter(type::isInstance).map(type::cast).toList();
    }

    static boolean holds(List<Item> items, Symbol... symbols) {
        List<Symbol> wanted = Arrays.asList(symbols);
        return items.stream().anyMatch(item -> wanted.contains(item.symbol()));
    }

    static Expression expressionOf(Item item) {
        if (item instanceof Entity entity) {
            return new Rows(entity.table());
        }
        return item instanceof Measure measure ? measure.total() : ((Attribute) item).expression();
    }
}
