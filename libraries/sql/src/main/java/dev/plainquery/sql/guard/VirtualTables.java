package dev.plainquery.sql.guard;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sql.access.SubqueryAliases;
import dev.plainquery.sql.dialect.DocumentSyntax;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.Part.CommonTable;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.DerivedTable;
import dev.plainquery.sql.tree.Relation.TableReference;
import dev.plainquery.sql.tree.Trees;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns each virtual table that a query reads into a common table over its real one, with only the columns used. */
final class VirtualTables {
    private final ResolvedQuery resolved;
    private final DocumentSyntax documents;

    VirtualTables(ResolvedQuery resolved, DocumentSyntax documents) {
        this.resolved = resolved;
        this.documents = documents;
    }

    static boolean isVirtual(Table table) {
        return table.source() != null;
    }

    SqlQuery expand() {
        Set<String> taken = Stream.concat(
                        Trees.find(resolved.query(), CommonTable.class).stream()
                                .map(table -> table.name().value()),
                        resolved.tables().stream()
                                .filter(table -> !isVirtual(table))
                                .map(table -> table.name().name()))
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toCollection(HashSet::new));
        Map<TableName, CommonTable> definitions = new LinkedHashMap<>();
        resolved.tables().stream()
                .filter(VirtualTables::isVirtual)
                .forEach(table ->
                        definitions.put(table.name(), CommonTable.of(freeName(table, taken), definition(table))));
        SubqueryAliases aliases = new SubqueryAliases(resolved, VirtualTables::isVirtual);
        SqlQuery query = (SqlQuery) Trees.rewrite(resolved.query(), (original, rebuilt) -> {
            Optional<RowSource> source =
                    original instanceof TableReference reference ? resolved.source(reference) : Optional.empty();
            return source.flatMap(RowSource::table)
                    .map(table -> definitions.get(table.name()))
                    .<Node>map(definition ->
                            reference((TableReference) rebuilt, definition.name(), aliases.of(source.orElseThrow())))
                    .orElseGet(() -> aliases.requalify(original, rebuilt));
        });
        SqlQuery whole = query.body() instanceof SqlQuery inner && !inner.with().isEmpty() ? asSubquery(query) : query;
        return whole.withCommonTables(Stream.concat(definitions.values().stream(), whole.with().stream())
                .toList());
    }

    /** A query cannot have a {@code WITH} both inside and outside its parentheses. */
    private static SqlQuery asSubquery(SqlQuery query) {
        Relation rows = new DerivedTable(false, query, Alias.of(Name.of("answer")));
        return SqlQuery.of(Select.of(List.of(SelectItem.of(new Star(List.of()))), List.of(rows), null));
    }

    private static TableReference reference(TableReference written, Name commonTable, Alias alias) {
        return written.withName(List.of(commonTable)).withAlias(alias.equals(Alias.of(commonTable)) ? null : alias);
    }

    private Name freeName(Table table, Set<String> taken) {
        String name = resolved.grammar().readName(table.name().name(), true);
        for (int number = 1; !taken.add(name.toLowerCase(Locale.ROOT)); number++) {
            name = "documents_" + number;
        }
        return Name.of(name);
    }

    private SqlQuery definition(Table table) {
        Table base = resolved.catalog()
                .table(Objects.requireNonNull(table.source()).base())
                .orElseThrow();
        List<Column> read = resolved.columnsRead(table.name());
        String sql =
                documents.select(table, base, read.isEmpty() ? table.columns().subList(0, 1) : read);
        return new SqlParser(resolved.grammar()).query(sql);
    }
}
