package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thing that some words may mean.
 *
 * @param column the column that it names, or holds its value
 * @param wording words that mean this and nothing else
 * @param loose whether it is believable only close to a table that the question names
 */
record Sense(
        List<Item> items,
        double cost,
        @Nullable Field column,
        @Nullable String wording,
        boolean loose) {

    static Sense of(double cost, Item... items) {
        return new Sense(List.of(items), cost, null, null, false);
    }

    Sense worded(String words) {
        return new Sense(items, cost, column, words, loose);
    }

    Sense about(Field field) {
        return new Sense(items, cost, field, wording, loose);
    }

    Sense dearer(double extra) {
        return new Sense(items, cost + extra, column, wording, loose);
    }

    Optional<TableName> table() {
        return items.stream().flatMap(Item::tables).reduce((first, last) -> last);
    }
}
