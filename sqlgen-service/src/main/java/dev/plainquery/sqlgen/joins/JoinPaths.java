package dev.plainquery.sqlgen.joins;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the fewest joins that connect some tables. */
public final class JoinPaths {
    private final Catalog catalog;

    /**
     * @param joins in an order in which each meets a table that is already there
     * @param unreached the tables with no path: a guessed cross join would give a plausible wrong total
     */
    public record JoinTree(Set<TableName> tables, List<Relationship> joins, List<TableName> unreached) {}

    public JoinPaths(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Grows a tree from the first table, each time by the shortest path to the nearest table that is still missing. */
    public JoinTree connecting(List<TableName> wanted, int longestPath) {
        Set<TableName> reached = new LinkedHashSet<>(wanted.subList(0, Math.min(1, wanted.size())));
        Set<TableName> missing = new LinkedHashSet<>(wanted);
        missing.removeAll(reached);
        List<Relationship> joins = new ArrayList<>();
        while (!missing.isEmpty()) {
            List<Relationship> path = shortestPath(reached, missing, longestPath);
            if (path.isEmpty()) {
                break;
            }
            for (Relationship join : path) {
                joins.add(join);
                reached.add(join.from());
                reached.add(join.to());
            }
            missing.removeAll(reached);
        }
        return new JoinTree(reached, joins, List.copyOf(missing));
    }

    /** Every relationship between the same two tables: a flight has an airport that it leaves and one that it reaches. */
    public List<Relationship> alternativesTo(Relationship join) {
        return catalog.relationshipsOf(join.from()).stream()
                .filter(other -> other.other(join.from()).equals(join.to()))
                .toList();
    }

    private record Step(
            TableName table,
            int length,
            int cost,
            @Nullable Relationship join,
            @Nullable Step before) {}

    private List<Relationship> shortestPath(Set<TableName> from, Set<TableName> targets, int longestPath) {
        PriorityQueue<Step> queue = new PriorityQueue<>(Comparator.comparingInt(Step::cost));
        Map<TableName, Integer> costs = new HashMap<>();
        for (TableName start : from) {
            queue.add(new Step(start, 0, 0, null, null));
            costs.put(start, 0);
        }
        while (!queue.isEmpty()) {
            Step step = queue.remove();
            if (targets.contains(step.table())) {
                return joinsOf(step);
            }
            for (Relationship join :
                    step.length() < longestPath ? catalog.relationshipsOf(step.table()) : List.<Relationship>of()) {
                TableName next = join.other(step.table());
                int cost = step.cost() + cost(step, join);
                if (cost < costs.getOrDefault(next, Integer.MAX_VALUE)) {
                    costs.put(next, cost);
                    queue.add(new Step(next, step.length() + 1, cost, join, step));
                }
            }
        }
        return List.of();
    }

    /**
     * Of equally short paths a declared one wins, and one through a bridge table beats one through a table that both
     * sides merely refer to, which pairs every row with every other of its country or tenant.
     */
    private static int cost(Step step, Relationship join) {
        boolean throughSharedParent = step.join() != null
                && step.join().to().equals(step.table())
                && join.to().equals(step.table());
        return 10 + (join.declared() ? 0 : 1) + (throughSharedParent ? 4 : 0);
    }

    private static List<Relationship> joinsOf(Step last) {
        List<Relationship> path = new ArrayList<>();
        for (Step step = last; step != null && step.join() != null; step = step.before()) {
            path.addFirst(step.join());
        }
        return path;
    }
}
