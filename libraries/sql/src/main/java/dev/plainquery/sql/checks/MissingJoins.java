package dev.plainquery.sql.checks;

import static dev.plainquery.sql.checks.ProbeQueries.ONE;
import static dev.plainquery.sql.checks.ProbeQueries.first;
import static dev.plainquery.sql.checks.ProbeQueries.select;

import dev.plainquery.events.query.Warning;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.Join;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds tables that no condition connects, so that each row of one meets every row of the other. */
final class MissingJoins {
    private final Inspection inspection;

    MissingJoins(Inspection inspection) {
        this.inspection = inspection;
    }

    Stream<Finding> find() {
        return inspection.blocks().stream()
                .filter(block -> block.sources().size() > 1)
                .flatMap(block -> check(block).stream());
    }

    private Optional<Finding> check(Block block) {
        List<List<RowSource>> islands = islands(block);
        if (islands.size() < 2) {
            return Optional.empty();
        }
        // A grid of months or of a subquery's values is what CROSS JOIN is for.
        boolean deliberate = block.joins().stream().anyMatch(join -> join.kind() == Join.Kind.CROSS);
        List<List<RowSource>> suspects = islands.stream()
                .filter(island -> island.stream()
                        .anyMatch(source -> source.table().isPresent()
                                || (!deliberate && source.query().isPresent())))
                .toList();
        List<RowSource> passed = new ArrayList<>();
        for (List<RowSource> island : suspects) {
            for (RowSource later : island) {
                for (RowSource earlier : passed) {
                    Optional<String> remedy = joinBetween(earlier, later);
                    if (remedy.isPresent()) {
                        return Optional.of(finding(earlier, later, remedy.get()));
                    }
                }
            }
            passed.addAll(island);
        }
        List<List<RowSource>> several = suspects.size() < 2
                ? List.of()
                : suspects.stream()
                        .filter(island -> hasSeveralRows(block, island))
                        .limit(2)
                        .toList();
        return several.size() < 2
                ? Optional.empty()
                : Optional.of(finding(
                        several.getFirst().getFirst(),
                        several.getLast().getFirst(),
                        "Add the condition that joins them."));
    }

    private Finding finding(RowSource first, RowSource second, String remedy) {
        return new Finding(
                Warning.Code.UNRELATED_JOIN,
                "Nothing says which rows of " + inspection.label(first) + " belong to which of "
                        + inspection.label(second) + ", so each is paired with all of them.",
                remedy,
                "");
    }

    private Optional<String> joinBetween(RowSource first, RowSource second) {
        Keys keys = new Keys(inspection.resolved().catalog());
        return first.table()
                .flatMap(one -> second.table()
                        .filter(other -> keys.link(one, other))
                        .map(other -> keys.remedy(one.name(), other.name())));
    }

    /** Tests of two tables that an {@code OR} strings together do not join them. */
    private static Stream<Expression> singleTests(Expression condition) {
        return condition instanceof Logical logical
                ? logical.operands().stream().flatMap(MissingJoins::singleTests)
                : Stream.of(condition);
    }

    /** The groups of sources that conditions, or lateral references, hold together. */
    private List<List<RowSource>> islands(Block block) {
        List<Set<RowSource>> links = new ArrayList<>();
        Equality.in(block, inspection.resolved()).forEach(equality -> links.add(equality.sources()));
        block.conditions().stream()
                .flatMap(MissingJoins::singleTests)
                .forEach(condition -> links.add(inspection.sourcesIn(condition)));
        for (RowSource source : block.sources()) {
            Set<RowSource> lateral = new HashSet<>(inspection.sourcesIn(source.relation()));
            lateral.add(source);
            links.add(lateral);
        }
        // In a subquery, two sources may each be tied to a row of the query around it.
        List<Set<RowSource>> merged = new ArrayList<>();
        for (Set<RowSource> link : links) {
            Set<RowSource> island = new HashSet<>(link);
            merged.stream().filter(known -> !Collections.disjoint(known, link)).forEach(island::addAll);
            merged.removeIf(known -> !Collections.disjoint(known, link));
            merged.add(island);
        }
        return merged.stream()
                .map(island -> block.sources().stream().filter(island::contains).toList())
                .filter(island -> !island.isEmpty())
                .sorted(Comparator.comparingInt(island -> block.sources().indexOf(island.getFirst())))
                .toList();
    }

    private boolean hasSeveralRows(Block block, List<RowSource> island) {
        List<Expression> conditions = Stream.concat(
                        block.conditions().stream()
                                .filter(condition -> island.containsAll(inspection.sourcesIn(condition))),
                        Equality.impliedIn(block, inspection.resolved()).stream()
                                .filter(equality -> island.contains(equality.leftSource()))
                                .map(Equality::condition))
                .toList();
        List<Relation> from = island.stream().map(RowSource::relation).toList();
        return inspection
                .rows(first(2, select(List.of(ONE), from, conditions)))
                .filter(rows -> rows.size() > 1)
                .isPresent();
    }
}
