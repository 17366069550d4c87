package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thing that some words may mean.
 *
 * @param column the column that it names, or holds its value
 * @param wording words that mean this and nothing else
 */
record Sense(
        List<Item> items,
        double cost,
        @Nullable Field column,
        @Nullable String wording,
        Reach reach) {

    /** How far from the rest of the question its table may lie, for it to be believable. */
    enum Reach {
        FAR,
        NEXT_TABLE,
        NAMED_TABLE
    }

    static Sense of(double cost, Item... items) {
        return new Sense(List.of(items), cost, null, null, Reach.FAR);
    }

    Sense worded(String words) {
        return new Sense(items, cost, column, words, reach);
    }

    Sense about(Field field) {
        return new Sense(items, cost, field, wording, reach);
    }

    Sense anchored() {
        return new Sense(items, cost, column, wording, Reach.NAMED_TABLE);
    }

    Sense dearer(double extra) {
        return new Sense(items, cost + extra, column, wording, reach);
    }

    Optional<TableName> table() {
        return items.stream()
                .flatMap(Item::tables)
                .findFirst()
                .map(first -> items.getLast() instanceof Entity entity ? entity.table() : first);
    }
}
