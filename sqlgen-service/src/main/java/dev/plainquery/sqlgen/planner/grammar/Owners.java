package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Filter;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Group;
import dev.plainquery.sqlgen.planner.linking.Item.Measure;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Condition.OneOf;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Request;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what a phrase describes: in "customers with no orders", the customers. */
final class Owners {
    private Owners() {}

    /** The table that was spoken of last before a match. */
    static Optional<TableName> nearestTable(Clause clause) {
        return clause.before().reversed().stream()
                .filter(item -> !(item instanceof Entity entity) || entity.isNoun())
                .filter(item -> !(item instanceof Filter))
                .flatMap(Item::tables)
                .findFirst()
                .or(() -> Optional.ofNullable(clause.context().previous()).map(Request::mainTable));
    }

    /** The things, or the values of a column, that the match says something of. */
    static Optional<Expression> of(Clause clause) {
        return of(clause.before(), clause.context());
    }

    static Optional<Expression> of(List<Item> before, Context context) {
        List<Integer> nouns = IntStream.range(0, before.size())
                .filter(index -> noun(before, index, context).isPresent())
                .boxed()
                .toList();
        if (nouns.isEmpty()) {
            return Optional.ofNullable(context.previous()).map(Request::topic);
        }
        int nearest = nouns.getLast();
        List<Item> since = before.subList(nearest + 1, before.size());
        boolean newClause = Clause.holds(since, Symbol.AND, Symbol.BUT, Symbol.STOP)
                || (hasMainVerb(since) && !Clause.holds(since, Symbol.THAT));
        return noun(before, newClause ? subject(before, nouns, context) : nearest, context);
    }

    /** The first noun, or the one that the first few are columns of. */
    private static int subject(List<Item> items, List<Integer> nouns, Context context) {
        for (int index : nouns) {
            boolean things =
                    noun(items, index, context).filter(Rows.class::isInstance).isPresent();
            if (things || (index > 0 && items.get(index - 1).symbol() == Symbol.EACH)) {
                return index;
            }
        }
        return nouns.getFirst();
    }

    private static boolean hasMainVerb(List<Item> items) {
        return Clause.only(items, Word.class).stream()
                .anyMatch(word -> word.symbol() == Symbol.HAVE
                        && List.of("have", "has", "had").contains(word.text()));
    }

    private static Optional<Expression> noun(List<Item> items, int index, Context context) {
        Item item = items.get(index);
        if (item instanceof Entity entity) {
            return entity.isNoun() && !isNamed(items, index, context)
                    ? Optional.of(new Rows(entity.table()))
                    : Optional.empty();
        }
        if (item instanceof Measure measure) {
            return measure.total() instanceof Aggregate total
                            && total.reduction().counts()
                    ? Optional.of(total.argument())
                    : Optional.empty();
        }
        if (item instanceof Attribute attribute && attribute.form() != Form.IMPLIED && attribute.form() != Form.VERB) {
            Expression column = attribute.expression();
            if (context.identifies(column)) {
                return Optional.of(new Rows(column.table()));
            }
            // In "the name and city of ...", the city is one more column of the same things.
            return items.subList(0, index).stream()
                    .filter(earlier -> earlier instanceof Attribute other
                            && context.identifies(other.expression())
                            && other.expression().table().equals(column.table()))
                    .<Expression>map(earlier -> new Rows(column.table()))
                    .findFirst()
                    .or(() -> Optional.of(column));
        }
        return item instanceof Group group ? Optional.of(group.key()) : Optional.empty();
    }

    /** "The city of Paris" is one known thing, and later phrases are not about it. */
    private static boolean isNamed(List<Item> items, int index, Context context) {
        TableName table = ((Entity) items.get(index)).table();
        boolean first = Clause.only(items.subList(0, index), Entity.class).isEmpty()
                && Clause.only(items.subList(0, index), Measure.class).isEmpty();
        return !first
                && items.subList(Math.max(0, index - 1), Math.min(items.size(), index + 3)).stream()
                        .anyMatch(item -> item instanceof Filter filter
                                && filter.condition() instanceof OneOf value
                                && value.table().equals(table)
                                && context.identifies(value.tested()));
    }
}
