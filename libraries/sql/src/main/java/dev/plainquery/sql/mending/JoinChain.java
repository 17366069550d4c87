package dev.plainquery.sql.mending;

import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sql.names.TableNames;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.Join;
import dev.plainquery.sql.tree.Relation.TableReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Writes joins from keys.
 *
 * @param written how the query refers to the tables that it has already
 */
record JoinChain(Map<TableName, TableReference> written) {
    /** Empty unless the keys reach each table in exactly one way. */
    Optional<Relation> from(TableName first, Collection<Relationship> keys) {
        Relation chain = reference(first);
        Set<TableName> reached = new HashSet<>(Set.of(first));
        List<Relationship> unused = new ArrayList<>(keys);
        while (!unused.isEmpty()) {
            Relationship key = unused.stream()
                    .filter(each -> reached.contains(each.from()) != reached.contains(each.to()))
                    .findFirst()
                    .orElse(null);
            if (key == null) {
                return Optional.empty();
            }
            TableName next = reached.contains(key.from()) ? key.to() : key.from();
            chain = join(Join.Kind.INNER, chain, next, key);
            reached.add(next);
            unused.remove(key);
        }
        return reached.containsAll(written.keySet()) ? Optional.of(chain) : Optional.empty();
    }

    Join join(Join.Kind kind, Relation chain, TableName next, Relationship key) {
        List<Expression> equalities = IntStream.range(0, key.fromColumns().size())
                .<Expression>mapToObj(position ->
                        new Binary(column(key, next, position), "=", column(key, key.other(next), position)))
                .toList();
        return Join.of(kind, chain, reference(next), Logical.allOf(equalities));
    }

    private ColumnReference column(Relationship key, TableName side, int position) {
        return new ColumnReference(List.of(
                reference(side).exposedName(), Name.of(key.columnsIn(side).get(position))));
    }

    private TableReference reference(TableName table) {
        return written.getOrDefault(table, TableReference.of(TableNames.qualified(table), null));
    }
}
