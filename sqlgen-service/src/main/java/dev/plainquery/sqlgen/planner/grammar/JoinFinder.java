package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.plan.JoinTree;
import dev.plainquery.sqlgen.planner.plan.JoinTree.Step;
import dev.plainquery.sqlgen.planner.schema.Neighbourhood;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import dev.plainquery.sqlgen.planner.search.Choices;
import dev.plainquery.sqlgen.planner.search.Choices.Option;
import dev.plainquery.sqlgen.planner.search.Rewording;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Grows the tree of relationships that connects a question's tables, nearest table first. */
final class JoinFinder {
    private static final double PER_JOIN = 0.45;
    private static final double THROUGH_SHARED_PARENT = 1.0;
    private static final double SECOND_CHILD = 0.3;
    private static final double THROUGH_OTHER_EVENT = 0.6;
    private static final double UNNAMED_ROLE = 2.0;

    private final Neighbourhood tables;
    private final Choices choices;
    private final int questionEnd;
    private final List<Relationship> relationships = new ArrayList<>();
    private final Set<TableName> connected = new LinkedHashSet<>();

    /** @param questionEnd where words can be added to the question, to say which way is meant */
    JoinFinder(Neighbourhood tables, Choices choices, int questionEnd) {
        this.tables = tables;
        this.choices = choices;
        this.questionEnd = questionEnd;
    }

    JoinTree tree() {
        return new JoinTree(tables.schema().catalog(), relationships);
    }

    /** Takes over the relationships of an earlier answer. */
    void resume(List<Relationship> earlier) {
        earlier.forEach(this::add);
    }

    /** Uses a relationship that the question names. */
    void follow(Relationship role) {
        if (!connected.contains(role.to())) {
            connect(List.of(role.from()));
        }
        if (relationships.contains(role)) {
            return;
        }
        // Checked after connecting, since the way to one end may have led through the other.
        if (role.from().equals(role.to()) || (connected.contains(role.from()) && connected.contains(role.to()))) {
            throw new Unreadable("I cannot use " + role.to().name() + " in two roles in one question.");
        }
        add(role);
    }

    void connect(Collection<TableName> wanted) {
        Set<TableName> waiting = new LinkedHashSet<>(wanted);
        if (connected.isEmpty()) {
            waiting.stream().limit(1).forEach(connected::add);
        }
        waiting.removeAll(connected);
        while (!waiting.isEmpty()) {
            TableName next =
                    Collections.min(waiting, Comparator.comparingInt(table -> tables.nearest(table, connected)));
            List<List<Step>> paths = tables.paths(next, connected).stream()
                    .filter(path -> unnamedLinks(path, wanted) < 2 && !meetsInTwoRoles(path, wanted))
                    .toList();
            List<Option<List<Step>>> options = paths.stream()
                    .map(path -> new Option<>(path, cost(path, wanted), paths.size() > 1 ? rewording(path) : null))
                    .toList();
            choices.pick(
                            options,
                            JoinTree.unrelated(connected.iterator().next(), next)
                                    .reason())
                    .forEach(step -> add(step.relationship()));
            waiting.removeAll(connected);
        }
    }

    private void add(Relationship relationship) {
        relationships.add(relationship);
        connected.add(relationship.from());
        connected.add(relationship.to());
    }

    private double cost(List<Step> path, Collection<TableName> wanted) {
        double cost = PER_JOIN * (path.size() - 1);
        for (int index = 0; index < path.size(); index++) {
            Step step = path.get(index);
            cost += twinRole(step).isPresent() ? UNNAMED_ROLE : 0;
            if (index + 1 == path.size()) {
                boolean sibling = step.isForward()
                        && relationships.stream().anyMatch(key -> key.to().equals(step.to()));
                cost += sibling ? SECOND_CHILD : 0;
            } else if (step.isForward() && !path.get(index + 1).isForward()) {
                cost += THROUGH_SHARED_PARENT;
            } else if (!step.isForward() && path.get(index + 1).isForward() && !wanted.contains(step.to())) {
                cost += isOnlyALink(tables.schema().guide(step.to())) ? 0 : THROUGH_OTHER_EVENT;
            }
        }
        return cost;
    }

    /** The many-to-many links on the way. Over two that nobody named, almost anything is related to anything. */
    private static long unnamedLinks(List<Step> path, Collection<TableName> wanted) {
        return IntStream.range(1, path.size())
                .filter(index -> !path.get(index - 1).isForward()
                        && path.get(index).isForward()
                        && !wanted.contains(path.get(index - 1).to()))
                .count();
    }

    /** A ticket is not an account's because its assignee is that account's owner. */
    private boolean meetsInTwoRoles(List<Step> path, Collection<TableName> wanted) {
        return path.size() == 2
                && path.getFirst().isForward()
                && path.getLast().fansOut()
                && !wanted.contains(path.getFirst().to())
                && path.stream()
                        .allMatch(step -> tables
                                .schema()
                                .guide(step.relationship().from())
                                .roles()
                                .stream()
                                .anyMatch(role -> role.key().equals(step.relationship())));
    }

    /** Customers and products are linked by reviews too, but nobody means that without saying so. */
    private static boolean isOnlyALink(TableGuide table) {
        return table.says(WordClass.SALE)
                || table.columns().size() <= table.table().foreignKeys().size() + 1;
    }

    /** Of two keys to one table, one that is named only for that table is the plain one. */
    private Optional<TableGuide.Role> twinRole(Step step) {
        return tables.schema().guide(step.relationship().from()).roles().stream()
                .filter(role -> role.key().equals(step.relationship()) && tables.needsNaming(role.key()))
                .findFirst();
    }

    private Rewording rewording(List<Step> path) {
        String way = path.stream()
                .flatMap(step -> twinRole(step).stream())
                .map(role -> String.join(" ", role.name().ownWords()) + " "
                        + tables.schema().guide(role.key().to()).singular())
                .findFirst()
                .orElseGet(() -> tables.schema().guide(path.getFirst().to()).plural());
        return appended(" via " + way);
    }

    Rewording appended(String words) {
        return new Rewording(questionEnd, questionEnd, words);
    }
}
