package dev.plainquery.sql.documents;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sql.dialect.DocumentSyntax;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sql.tree.Part.CommonTable;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import java.util.List;
import java.util.stream.Stream;

/** Undoes the expansion of virtual tables in SQL that was shown and is sent again, so that it is treated as it was. */
public final class Expansions {
    private Expansions() {}

    /** The query without the common tables that are, word for word, what their virtual table expands to. */
    public static SqlQuery folded(SqlQuery query, Catalog catalog, DocumentSyntax documents, Grammar grammar) {
        List<CommonTable> kept = query.with().stream()
                .filter(common -> !isExpansion(common, catalog, documents, grammar))
                .toList();
        return kept.size() == query.with().size() ? query : query.withCommonTables(kept);
    }

    private static boolean isExpansion(CommonTable common, Catalog catalog, DocumentSyntax documents, Grammar grammar) {
        Table table = catalog.table(
                        new TableName(catalog.defaultSchema(), common.name().value()))
                .orElse(null);
        if (table == null
                || table.source() == null
                || !common.columns().isEmpty()
                || !(common.query().body() instanceof Select select)) {
            return false;
        }
        List<Column> columns = select.items().stream()
                .flatMap(item -> Stream.ofNullable(item.alias()))
                .flatMap(alias -> table.column(alias.value()).stream())
                .toList();
        Table base = catalog.table(table.source().base()).orElseThrow();
        return !columns.isEmpty()
                && common.query().equals(new SqlParser(grammar).query(documents.select(table, base, columns)));
    }
}
