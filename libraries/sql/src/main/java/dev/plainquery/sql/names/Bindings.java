package dev.plainquery.sql.names;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.QueryBody;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.Join;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What resolution has found so far. */
final class Bindings {
    /** Stars over stars can double a query's columns at every step. */
    private static final int MOST_COLUMNS = 1_000_000;

    final Grammar grammar;
    final Catalog catalog;
    final IdentityHashMap<Expression, ResolvedColumn> columns = new IdentityHashMap<>();
    final IdentityHashMap<Expression, RowSource> wholeRows = new IdentityHashMap<>();
    final IdentityHashMap<Star, List<ResolvedColumn>> expansions = new IdentityHashMap<>();
    final IdentityHashMap<Join, List<List<ResolvedColumn>>> comparisons = new IdentityHashMap<>();
    final IdentityHashMap<Relation, RowSource> sourcesByRelation = new IdentityHashMap<>();
    final IdentityHashMap<QueryBody, Columns> outputs = new IdentityHashMap<>();
    final List<RowSource> sources = new ArrayList<>();
    final Map<TableName, Set<String>> columnsRead = new HashMap<>();
    final List<Unresolved> unresolved = new ArrayList<>();
    private int columnsMade;

    Bindings(Grammar grammar, Catalog catalog) {
        this.grammar = grammar;
        this.catalog = catalog;
    }

    RowSource add(RowSource source) {
        count(source.columns().size());
        sources.add(source);
        sourcesByRelation.put(source.relation(), source);
        return source;
    }

    void bind(Expression reference, ResolvedColumn column) {
        columns.put(reference, column);
        markRead(List.of(column));
    }

    void bindWholeRow(Expression reference, RowSource source) {
        wholeRows.put(reference, source);
        markRead(source.columns());
    }

    void markRead(List<ResolvedColumn> read) {
        count(read.size());
        read.forEach(column -> column.table()
                .ifPresent(table -> column.column()
                        .ifPresent(stored -> columnsRead
                                .computeIfAbsent(table.name(), name -> new HashSet<>())
                                .add(stored.name()))));
    }

    void fail(Unresolved.Kind kind, Node node, List<Name> name, Scope scope) {
        unresolved.add(new Unresolved(kind, node, name, scope));
    }

    void count(int made) {
        columnsMade += made;
        if (columnsMade > MOST_COLUMNS) {
            throw RejectedSqlException.excessive("The query involves too many columns.");
        }
    }
}
