package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.VirtualSource.Place;
import dev.plainquery.sql.dialect.DocumentSyntax;
import dev.plainquery.sql.dialect.Engine;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.documents.Count;
import dev.plainquery.sql.documents.JsonOperators;
import dev.plainquery.sql.documents.Sampling;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class PostgresDocumentSyntax implements DocumentSyntax {
    /** The keys of a document or of its first element, and the keys one level further down. */
    private static final String SHAPE =
            "hashtext(concat(jsonb_path_query_array(%1$s, '$[0] ? (@.type() == \"object\").keyvalue().key'), "
                    + "jsonb_path_query_array(%1$s, '$[0].*[0] ? (@.type() == \"object\").keyvalue().key')))";

    /** Spreads row numbers in an order that is unrelated to the table's, and the same each time. */
    private static final String SHUFFLED = "hashint8(row_number() OVER ())";

    private final Grammar grammar = new PostgresGrammar();

    @Override
    public boolean mayHoldDocuments(Column column) {
        return column.type() == ValueType.JSON;
    }

    @Override
    public JsonOperators operators() {
        return new PostgresJsonOperators();
    }

    @Override
    public String sample(Sampling sampling, Engine engine) {
        PostgresDocuments documents = new PostgresDocuments(sampling.base(), grammar);
        List<Column> columns = Stream.concat(sampling.labels().stream(), sampling.holders().stream())
                .toList();
        String read = listed(columns, column -> documents.column(column.name()));
        String scan = documents
                .filter(sampling.kind())
                .map(kind -> "SELECT " + read + " FROM " + documents.name() + " AS d WHERE " + kind + " LIMIT "
                        + sampling.scanned())
                .orElseGet(
                        () -> engine.sample(sampling.base(), columns, sampling.scanned(), Sampling.LABEL_CHARACTERS));
        String shape =
                listed(sampling.holders(), column -> SHAPE.formatted(documents.json(Place.ofColumn(column.name()), 0)));
        String given = listed(
                columns,
                column -> "left(" + documents.column(column.name()) + "::text, CASE WHEN row_number() OVER () <= "
                        + Sampling.LONG_DOCUMENTS + " THEN " + Sampling.LONG_CHARACTERS + " ELSE "
                        + Sampling.USUAL_CHARACTERS + " END)");
        return """
                SELECT %s FROM (
                  SELECT %s, row_number() OVER (PARTITION BY d."document shape" ORDER BY d."document order") AS "document turn"
                  FROM (SELECT %s, ARRAY[%s] AS "document shape", %s AS "document order" FROM (%s) AS d) AS d
                  ORDER BY "document turn", d."document order" LIMIT %d) AS d""".formatted(given, read, read, shape, SHUFFLED, scan, sampling.chosen());
    }

    @Override
    public String kinds(Table base, Place place, int most) {
        PostgresDocuments documents = new PostgresDocuments(base, grammar);
        return "SELECT " + documents.label(place) + " FROM " + documents.name() + " AS d GROUP BY 1 ORDER BY 1 LIMIT "
                + most;
    }

    @Override
    public String select(Table virtual, Table base, List<Column> columns) {
        return new PostgresVirtualRows(virtual, base, grammar).select(columns);
    }

    @Override
    public String selectFirst(Table virtual, Table base, List<Column> columns, int rows, int longestText) {
        String cut = listed(
                columns,
                column -> (column.type() == ValueType.TEXT ? "left(%1$s, %2$d) AS %1$s" : "%1$s")
                        .formatted(grammar.identifier(column.name()), longestText));
        return "SELECT " + cut + " FROM (" + select(virtual, base, columns) + ") AS typed LIMIT " + rows;
    }

    @Override
    public String count(Table virtual, Table base, List<Count> counts) {
        return new PostgresFaults(virtual, base, grammar).count(counts);
    }

    @Override
    public String countPresent(Table virtual, Table base, List<Column> fields, int most) {
        PostgresVirtualRows rows = new PostgresVirtualRows(virtual, base, grammar);
        int depth = Objects.requireNonNull(virtual.source()).steps().size();
        String totals = fields.stream()
                .map(field -> ", count(" + grammar.identifier(field.name()) + ")")
                .collect(Collectors.joining());
        String types = listed(
                fields,
                field -> "jsonb_typeof(" + rows.reading(field).json() + ") AS " + grammar.identifier(field.name()));
        return "SELECT count(*)" + totals + " FROM (SELECT " + (fields.isEmpty() ? "1 AS one" : types)
                + rows.clauses(depth, depth, Optional.empty()) + " LIMIT " + most + ") AS tested";
    }

    @Override
    public String countUnreadableCollections(Table virtual, Table base, String name) {
        return new PostgresFaults(virtual, base, grammar).countCollections(name);
    }

    private static <T> String listed(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(", "));
    }
}
