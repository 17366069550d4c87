package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import java.util.Arrays;
import java.util.List;

/** A run of tokens, from {@code start} up to {@code end}, with its senses of one kind. */
record Term(int start, int end, Kind kind, List<Sense> senses) {
    enum Kind {
        /** It means the same in any database: an operator word, a number, a date. */
        PLAIN(0.1),
        ENTITY(0.5),
        COLUMN(0.5),
        VALUE(0.5);

        /** Each term costs something, so that one long match beats two short ones. */
        private final double cost;

        Kind(double cost) {
            this.cost = cost;
        }
    }

    double leastSenseCost() {
        double least = Double.MAX_VALUE;
        for (Sense sense : senses) {
            least = Math.min(least, sense.cost());
        }
        return least;
    }

    double cost() {
        return kind.cost + leastSenseCost();
    }

    /** Whether it is a plain term that starts with one of these. */
    boolean is(Symbol... symbols) {
        List<Item> items = senses.getFirst().items();
        return kind == Kind.PLAIN
                && !items.isEmpty()
                && Arrays.asList(symbols).contains(items.getFirst().symbol());
    }

    /** Whether it means nothing, like "the". */
    boolean isEmpty() {
        return senses.getFirst().items().isEmpty();
    }

    /** Whether it can be the plain name of a table. */
    boolean isNounFor(TableName table) {
        return senses.stream()
                .flatMap(sense -> sense.items().stream())
                .anyMatch(item -> item instanceof Entity entity
                        && entity.isNoun()
                        && entity.role() == null
                        && entity.table().equals(table));
    }
}
