package dev.plainquery.sqlgen.planner.plan;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.ArrayList;
import java.util.List;

/** The relationships that connect a question's tables. They form no cycle, so any two tables have one path. */
public final class JoinTree {
    private final Catalog catalog;
    private final List<Relationship> relationships;

    /** @param fansOut whether a row of {@code from} can have many rows of {@code to} */
    public record Step(Relationship relationship, TableName from, TableName to, boolean fansOut) {
        public static Step along(Relationship relationship, TableName from, Catalog catalog) {
            boolean fansOut = !relationship.from().equals(from)
                    && catalog.table(relationship.from())
                            .filter(table -> table.isUniqueOn(relationship.fromColumns()))
                            .isEmpty();
            return new Step(relationship, from, relationship.other(from), fansOut);
        }

        /** Whether it follows a foreign key from the table that holds it. */
        public boolean isForward() {
            return relationship.from().equals(from);
        }

        public List<String> fromColumns() {
            return isForward() ? relationship.fromColumns() : relationship.toColumns();
        }

        public List<String> toColumns() {
            return isForward() ? relationship.toColumns() : relationship.fromColumns();
        }
    }

    public JoinTree(Catalog catalog, List<Relationship> relationships) {
        this.catalog = catalog;
        this.relationships = List.copyOf(relationships);
    }

    public List<Relationship> relationships() {
        return relationships;
    }

    public List<Step> path(TableName from, TableName to) {
        List<Step> path = new ArrayList<>();
        if (!extend(path, from, to)) {
            throw unrelated(from, to);
        }
        return path;
    }

    public boolean fansOut(TableName from, TableName to) {
        return path(from, to).stream().anyMatch(Step::fansOut);
    }

    /** Whether two tables are reached from an origin by the same first step. */
    public boolean onSameSide(TableName origin, TableName first, TableName second) {
        return !origin.equals(first)
                && !origin.equals(second)
                && path(origin, first).getFirst().equals(path(origin, second).getFirst());
    }

    public static Unreadable unrelated(TableName first, TableName second) {
        return new Unreadable("I know of no link between " + first.name() + " and " + second.name() + ".");
    }

    private boolean extend(List<Step> path, TableName at, TableName goal) {
        if (at.equals(goal)) {
            return true;
        }
        for (Relationship relationship : relationships) {
            boolean touches =
                    relationship.from().equals(at) || relationship.to().equals(at);
            if (touches && (path.isEmpty() || !path.getLast().relationship().equals(relationship))) {
                path.add(Step.along(relationship, at, catalog));
                if (extend(path, relationship.other(at), goal)) {
                    return true;
                }
                path.removeLast();
            }
        }
        return false;
    }
}
