package dev.plainquery.sqlgen.planner.schema;

import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.plan.JoinTree.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/** The few tables that one question can be about, and the ways between them. */
public final class Neighbourhood {
    private static final int MOST_SEEDS = 24;
    private static final int MOST_NEIGHBOURS = 20;
    private static final int LONGEST_PATH = 5;

    private final Schema schema;
    private final List<TableGuide> tables;
    private final Map<TableName, List<Step>> steps = new HashMap<>();
    private final Map<TableName, Map<TableName, Integer>> distances = new HashMap<>();

    Neighbourhood(Schema schema, Collection<TableName> names) {
        this.schema = schema;
        this.tables = names.stream().map(schema::guide).toList();
        names.forEach(name -> steps.put(name, new ArrayList<>()));
        for (TableGuide table : tables) {
            for (Relationship key : table.table().foreignKeys()) {
                if (steps.containsKey(key.to()) && !key.to().equals(key.from())) {
                    stepsFrom(key.from()).add(Step.along(key, key.from(), schema.catalog()));
                    stepsFrom(key.to()).add(Step.along(key, key.to(), schema.catalog()));
                }
            }
        }
    }

    /** The seeds, and then the tables nearest to them. */
    static Neighbourhood growing(Schema schema, Set<TableName> seeds) {
        Deque<TableName> queue = seeds.stream().limit(MOST_SEEDS).collect(Collectors.toCollection(ArrayDeque::new));
        Set<TableName> chosen = new LinkedHashSet<>(queue);
        while (!queue.isEmpty() && chosen.size() < Schema.MOST_TABLES + MOST_SEEDS) {
            TableName table = queue.remove();
            List<Relationship> all = schema.catalog().relationshipsOf(table);
            // Of the thousands of tables that may refer to a hub, those that matter are reached from their other side.
            (all.size() <= MOST_NEIGHBOURS ? all : schema.guide(table).table().foreignKeys())
                    .stream()
                            .map(relationship -> relationship.other(table))
                            .filter(other -> schema.catalog().table(other).isPresent() && chosen.add(other))
                            .forEach(queue::add);
        }
        return new Neighbourhood(schema, chosen);
    }

    public Schema schema() {
        return schema;
    }

    public List<TableGuide> tables() {
        return tables;
    }

    public boolean contains(TableName table) {
        return steps.containsKey(table);
    }

    public List<Step> stepsFrom(TableName table) {
        return steps.getOrDefault(table, List.of());
    }

    /** The fewest joins between two tables. */
    public OptionalInt distance(TableName from, TableName to) {
        Integer distance = distances.computeIfAbsent(from, this::distancesFrom).get(to);
        return distance == null ? OptionalInt.empty() : OptionalInt.of(distance);
    }

    /** Whether each row of one table has at most one of the other, as when a thing's columns are split over two. */
    public boolean areOneThing(TableName first, TableName second) {
        return extendsRows(first, second) || extendsRows(second, first);
    }

    /** Whether foreign keys alone lead from one table to another. */
    public boolean descends(TableName child, TableName ancestor) {
        return paths(child, Set.of(ancestor)).stream()
                .anyMatch(path -> path.stream().allMatch(Step::isForward));
    }

    /** A table of players with no names of its own adds to the table of people that it refers to. */
    private boolean extendsRows(TableName extension, TableName base) {
        return stepsFrom(base).stream()
                .anyMatch(step -> step.to().equals(extension)
                        && !step.isForward()
                        && (!step.fansOut()
                                || (schema.guide(extension).labels().isEmpty()
                                        && schema.guide(extension).holdsPeople()
                                        && schema.guide(base).holdsPeople())));
    }

    /** Whether a foreign key must be named to be followed: it leads back to its table, or has a twin. */
    public boolean needsNaming(Relationship key) {
        return key.from().equals(key.to())
                || stepsFrom(key.from()).stream()
                                .filter(step -> step.to().equals(key.to()))
                                .count()
                        > 1;
    }

    /** The paths from a table to the nearest of some others, and those that are one join longer. */
    public List<List<Step>> paths(TableName from, Set<TableName> goals) {
        List<List<Step>> found = new ArrayList<>();
        int shortest = nearest(from, goals);
        if (shortest <= LONGEST_PATH) {
            walk(new ArrayList<>(), from, goals, shortest + 1, found);
        }
        return found;
    }

    /** The fewest joins from a table to any of some others; more than any path if there is no way. */
    public int nearest(TableName from, Collection<TableName> goals) {
        int nearest = Schema.MOST_TABLES;
        for (TableName goal : goals) {
            nearest = Math.min(nearest, distance(goal, from).orElse(nearest));
        }
        return nearest;
    }

    private void walk(List<Step> path, TableName at, Set<TableName> goals, int joinsLeft, List<List<Step>> found) {
        if (goals.contains(at)) {
            found.add(List.copyOf(path));
            return;
        }
        for (Step step : stepsFrom(at)) {
            if (nearest(step.to(), goals) < joinsLeft
                    && path.stream().noneMatch(earlier -> earlier.from().equals(step.to()))) {
                path.add(step);
                walk(path, step.to(), goals, joinsLeft - 1, found);
                path.removeLast();
            }
        }
    }

    private Map<TableName, Integer> distancesFrom(TableName origin) {
        Map<TableName, Integer> found = new HashMap<>(Map.of(origin, 0));
        Deque<TableName> queue = new ArrayDeque<>(List.of(origin));
        while (!queue.isEmpty()) {
            TableName table = queue.remove();
            int next = found.getOrDefault(table, 0) + 1;
            stepsFrom(table).stream()
                    .filter(step -> found.putIfAbsent(step.to(), next) == null)
                    .forEach(step -> queue.add(step.to()));
        }
        return found;
    }
}
