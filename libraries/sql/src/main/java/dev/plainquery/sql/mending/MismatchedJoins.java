package dev.plainquery.sql.mending;

import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.checks.Keys;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.Join;
import dev.plainquery.sql.tree.Relation.TableReference;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Mends inner joins that match the keys of different things, by the one shortest path of keys between their tables.
 * Told of such a join, a small model mostly writes it again.
 */
final class MismatchedJoins implements Pass {
    private record Match(ResolvedColumn left, ResolvedColumn right) {
        static TableName tableOf(ResolvedColumn column) {
            return column.table().orElseThrow().name();
        }

        /** In the direction of the catalog's key, if it is one, so that a path that uses it too adds nothing. */
        Relationship asKey(ResolvedQuery resolved) {
            TableName first = tableOf(left);
            TableName second = tableOf(right);
            return resolved.catalog().relationshipsOf(first).stream()
                    .filter(key -> key.other(first).equals(second)
                            && key.columnsIn(first).equals(List.of(left.name()))
                            && key.columnsIn(second).equals(List.of(right.name())))
                    .findFirst()
                    .orElse(new Relationship(first, List.of(left.name()), second, List.of(right.name()), false));
        }
    }

    @Override
    public void propose(ResolvedQuery resolved, Edits edits) {
        Trees.walk(resolved.query(), node -> {
            if (!(node instanceof Join join)) {
                return true;
            }
            Map<TableName, TableReference> tables = new LinkedHashMap<>();
            List<Match> matches = new ArrayList<>();
            if (isPlainChain(join, resolved, tables, matches)) {
                mend(join, tables, matches, resolved, edits);
                return false;
            }
            return true;
        });
    }

    /** Whether it is only different tables, inner-joined on one pair of their columns each. Collects both. */
    private static boolean isPlainChain(
            Relation relation, ResolvedQuery resolved, Map<TableName, TableReference> tables, List<Match> matches) {
        if (relation instanceof TableReference reference) {
            return resolved.source(reference)
                    .flatMap(RowSource::table)
                    .filter(table -> tables.put(table.name(), reference) == null)
                    .isPresent();
        }
        if (!(relation instanceof Join join)
                || join.kind() != Join.Kind.INNER
                || join.alias() != null
                || !(join.on() instanceof Binary equal)
                || !equal.operator().equals("=")
                || !isPlainChain(join.left(), resolved, tables, matches)
                || !isPlainChain(join.right(), resolved, tables, matches)) {
            return false;
        }
        List<ResolvedColumn> sides = Stream.of(equal.left(), equal.right())
                .flatMap(side -> resolved.column(side).stream())
                .filter(column -> column.source()
                        .filter(source -> tables.values().stream().anyMatch(own -> Trees.same(own, source.relation())))
                        .isPresent())
                .toList();
        return sides.size() == 2 && matches.add(new Match(sides.getFirst(), sides.getLast()));
    }

    private static void mend(
            Join chain,
            Map<TableName, TableReference> tables,
            List<Match> matches,
            ResolvedQuery resolved,
            Edits edits) {
        Keys known = new Keys(resolved.catalog());
        if (matches.stream().noneMatch(match -> known.identifyDifferentThings(match.left(), match.right()))) {
            return;
        }
        Set<Relationship> keys = new LinkedHashSet<>();
        for (Match match : matches) {
            Optional<List<Relationship>> path = known.identifyDifferentThings(match.left(), match.right())
                    ? KeyPaths.only(resolved.catalog(), Match.tableOf(match.left()), Match.tableOf(match.right()))
                    : Optional.of(List.of(match.asKey(resolved)));
            if (path.isEmpty()) {
                return;
            }
            keys.addAll(path.get());
        }
        List<Table> bridges = keys.stream()
                .flatMap(key -> Stream.of(key.from(), key.to()))
                .distinct()
                .filter(table -> !tables.containsKey(table))
                .flatMap(table -> resolved.catalog().table(table).stream())
                .toList();
        new JoinChain(tables)
                .from(tables.keySet().iterator().next(), keys)
                .filter(mended -> NewTables.fit(bridges, resolved))
                .ifPresent(mended -> {
                    NewTables.makeRoomFor(bridges, resolved, edits);
                    edits.replace(chain, mended, Fix.Kind.JOIN, edits.spell(chain));
                });
    }
}
