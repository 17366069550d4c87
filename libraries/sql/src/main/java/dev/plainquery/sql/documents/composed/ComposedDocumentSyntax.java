package dev.plainquery.sql.documents.composed;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.VirtualSource.Place;
import dev.plainquery.sql.dialect.DocumentSyntax;
import dev.plainquery.sql.dialect.Engine;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.Phrasing;
import dev.plainquery.sql.documents.Count;
import dev.plainquery.sql.documents.JsonOperators;
import dev.plainquery.sql.documents.Sampling;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds the queries over JSON from a database's {@link JsonSpelling}. Whatever is counted or grouped is computed in a
 * derived table first, since a spelling may hold subqueries, which not every database lets an aggregate take.
 */
public final class ComposedDocumentSyntax implements DocumentSyntax {
    private final JsonSpelling json;
    private final Grammar grammar;
    private final Phrasing phrasing;

    public ComposedDocumentSyntax(JsonSpelling json, Grammar grammar, Phrasing phrasing) {
        this.json = json;
        this.grammar = grammar;
        this.phrasing = phrasing;
    }

    @Override
    public boolean mayHoldDocuments(Column column) {
        return json.mayHoldDocuments(column);
    }

    @Override
    public JsonOperators operators() {
        return json.operators();
    }

    /** Scans a table's first rows: an engine's sample would cut the text that holds the JSON. */
    @Override
    public String sample(Sampling sampling, Engine engine) {
        Documents documents = documents(sampling.base());
        List<Column> labels = sampling.labels();
        List<String> values = Stream.concat(
                        labels.stream()
                                .map(label -> "LEFT(" + json.asText(documents.column(label.name())) + ", "
                                        + Sampling.LABEL_CHARACTERS + ")"),
                        sampling.holders().stream()
                                .map(holder -> documents
                                        .value(Place.ofColumn(holder.name()))
                                        .json()))
                .toList();
        List<String> names = names(values.size());
        List<String> holders = names.subList(labels.size(), names.size());
        String scan = first(
                named(values) + documents.from() + Documents.where(documents.filter(sampling.kind())),
                sampling.scanned());
        String shuffled = listed(holders, json::digest);
        String turns =
                "SELECT %s, ROW_NUMBER() OVER (PARTITION BY %s ORDER BY %s) AS turn FROM (%s) AS scanned WHERE COALESCE(%s, NULL) IS NOT NULL"
                        .formatted(
                                String.join(", ", names),
                                listed(holders, json::outline),
                                shuffled,
                                scan,
                                String.join(", ", holders));
        String order = "turn, " + shuffled;
        String cut = listed(
                names,
                name -> "LEFT(%s, CASE WHEN place <= %d THEN %d ELSE %d END) AS %1$s"
                        .formatted(name, Sampling.LONG_DOCUMENTS, Sampling.LONG_CHARACTERS, Sampling.USUAL_CHARACTERS));
        return "SELECT %s FROM (SELECT %s, ROW_NUMBER() OVER (ORDER BY %s) AS place FROM (%s) AS turns) AS placed WHERE place <= %d"
                .formatted(cut, String.join(", ", names), order, turns, sampling.chosen());
    }

    @Override
    public String kinds(Table base, Place place, int most) {
        Documents documents = documents(base);
        String labels = "SELECT LEFT(" + documents.label(place) + ", " + Sampling.LABEL_CHARACTERS + ") AS kind"
                + documents.from();
        return first("kind FROM (" + labels + ") AS labels GROUP BY kind ORDER BY kind", most);
    }

    @Override
    public String select(Table virtual, Table base, List<Column> columns) {
        return "SELECT " + rows(virtual, base).selection(columns);
    }

    @Override
    public String selectFirst(Table virtual, Table base, List<Column> columns, int rows, int longestText) {
        String cut = listed(
                columns,
                column -> (column.type() == ValueType.TEXT ? "LEFT(%1$s, %2$d) AS %1$s" : "%1$s")
                        .formatted(grammar.identifier(column.name()), longestText));
        return first(cut + " FROM (" + select(virtual, base, columns) + ") AS typed", rows);
    }

    @Override
    public String count(Table virtual, Table base, List<Count> counts) {
        VirtualRows rows = rows(virtual, base);
        String totals = listed(counts, count -> "COUNT(%1$s) AS %1$s".formatted(grammar.identifier(count.name())));
        String marks = listed(
                counts,
                count -> "CASE WHEN " + rows.meets(count) + " THEN 1 END AS " + grammar.identifier(count.name()));
        return "SELECT " + totals + " FROM (SELECT " + marks + rows.elements() + ") AS marked";
    }

    @Override
    public String countPresent(Table virtual, Table base, List<Column> fields, int most) {
        VirtualRows rows = rows(virtual, base);
        List<String> shapes = Stream.concat(
                        Stream.of("1"),
                        fields.stream().map(field -> rows.field(field).shape()))
                .toList();
        return "SELECT " + listed(names(shapes.size()), "COUNT(%1$s) AS %1$s"::formatted) + " FROM ("
                + first(named(shapes) + rows.rows(), most) + ") AS tested";
    }

    @Override
    public String countUnreadableCollections(Table virtual, Table base, String name) {
        VirtualRows rows = rows(virtual, base);
        return "SELECT COUNT(mark) AS " + grammar.identifier(name) + " FROM (SELECT CASE WHEN "
                + rows.holdsUnreadableCollection() + " THEN 1 END AS mark" + rows.holders() + ") AS marked";
    }

    private Documents documents(Table base) {
        return new Documents(base, json, grammar);
    }

    private VirtualRows rows(Table virtual, Table base) {
        return new VirtualRows(virtual, documents(base));
    }

    private String first(String selection, int rows) {
        return phrasing.firstRows("SELECT", selection, rows);
    }

    private static List<String> names(int count) {
        return IntStream.range(0, count).mapToObj(index -> "value_" + index).toList();
    }

    private static String named(List<String> values) {
        Iterator<String> names = names(values.size()).iterator();
        return listed(values, value -> value + " AS " + names.next());
    }

    private static <T> String listed(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(", "));
    }
}
