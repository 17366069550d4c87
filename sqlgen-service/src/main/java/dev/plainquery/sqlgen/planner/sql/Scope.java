package dev.plainquery.sqlgen.planner.sql;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.plan.Expression.PerRow;
import dev.plainquery.sqlgen.planner.plan.JoinTree.Step;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The FROM clause of one query, which grows as its expressions need more tables. */
final class Scope {
    private final Target target;
    private final TableName root;
    private final Set<TableName> joined = new LinkedHashSet<>();
    private final Set<TableName> optional = new HashSet<>();
    private final List<String> joins = new ArrayList<>();
    private final Map<PerRow, String> subtotals = new HashMap<>();
    private final List<Step> fannedOut = new ArrayList<>();

    Scope(Target target, TableName root) {
        this.target = target;
        this.root = root;
        joined.add(root);
    }

    Target target() {
        return target;
    }

    TableName root() {
        return root;
    }

    /** Joins a table without losing the rows that have nothing there. */
    void reach(TableName table) {
        join(table, false);
    }

    /** Joins a table, and keeps only the rows that have something there. */
    void require(TableName table) {
        join(table, true);
    }

    /** The steps from the joined tables to another. */
    List<Step> stepsTo(TableName table) {
        return target.joins().path(root, table).stream()
                .filter(step -> !joined.contains(step.to()))
                .toList();
    }

    /** Whether a table's columns can be null here only because it is joined. */
    boolean mayLack(TableName table) {
        return optional.contains(table);
    }

    /** Whether a row of the table can appear more than once. */
    boolean repeats(TableName table) {
        return !fannedOut.isEmpty() || target.joins().fansOut(table, root);
    }

    /** Whether a row of the root appears once at most with each row of a table that it is linked to. */
    boolean pairsOnce(TableName table) {
        if (fannedOut.size() != 1 || table.equals(fannedOut.getFirst().to())) {
            return false;
        }
        Step into = fannedOut.getFirst();
        List<Step> path = target.joins().path(root, table);
        return path.size() == 2
                && path.getFirst().equals(into)
                && target.schema()
                        .guide(into.to())
                        .table()
                        .isUniqueOn(Stream.concat(into.toColumns().stream(), path.getLast().fromColumns().stream())
                                .toList());
    }

    /**
     * The name of a joined subquery that has one total for each row of a table.
     *
     * @param join writes the join, given its name
     */
    String subtotal(PerRow total, Function<String, String> join) {
        reach(total.table());
        return subtotals.computeIfAbsent(total, key -> {
            String name = "totals" + (subtotals.isEmpty() ? "" : "_" + (subtotals.size() + 1));
            joins.add(join.apply(name));
            return name;
        });
    }

    String from(String separator) {
        return Stream.concat(Stream.of("FROM " + target.table(root)), joins.stream())
                .collect(Collectors.joining(separator));
    }

    private void join(TableName table, boolean required) {
        List<Step> path = target.joins().path(root, table);
        for (Step step : stepsTo(table)) {
            if (step.fansOut() && !path.containsAll(fannedOut)) {
                throw new Unreadable("That would pair every "
                        + target.schema().guide(step.to()).singular() + " with every "
                        + target.schema().guide(fannedOut.getLast().to()).singular() + ".");
            }
            if (step.fansOut()) {
                fannedOut.add(step);
            } else if (!required && (target.isOptional(step) || optional.contains(step.from()))) {
                optional.add(step.to());
            }
            joined.add(step.to());
            joins.add((optional.contains(step.to()) ? "LEFT JOIN " : "JOIN ") + target.table(step.to()) + " ON "
                    + target.joinCondition(step));
        }
    }
}
