package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.catalog.VirtualSource.Elements;
import dev.plainquery.catalog.VirtualSource.Origin;
import dev.plainquery.catalog.VirtualSource.Role;
import dev.plainquery.catalog.VirtualSource.Step;
import dev.plainquery.sql.dialect.Grammar;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The pieces of a query over one virtual table. */
final class PostgresVirtualRows {
    private static final String DOCUMENT_NUMBER = "\"document number\"";
    private static final int MOST_TELLING_KEYS = 8;

    private final Table virtual;
    private final VirtualSource source;
    private final PostgresDocuments documents;
    private final Grammar grammar;

    PostgresVirtualRows(Table virtual, Table base, Grammar grammar) {
        this.virtual = virtual;
        this.source = Objects.requireNonNull(virtual.source());
        this.documents = new PostgresDocuments(base, grammar);
        this.grammar = grammar;
    }

    String select(List<Column> columns) {
        List<Column> once =
                source.steps().isEmpty() && !source.collectionColumns().isEmpty()
                        ? withRole(columns, Role.FIELD)
                        : List.of();
        String values = columns.stream()
                .map(column -> (once.contains(column) ? bareName(once, column) : value(column)) + " AS " + name(column))
                .collect(Collectors.joining(", "));
        boolean numbered = !withRole(columns, Role.DOCUMENT_NUMBER).isEmpty();
        int depth = source.steps().size();
        Stream<String> kind = numbered ? Stream.empty() : documents.filter(source.kind()).stream();
        return "SELECT " + values + " FROM " + (numbered ? numbered(columns) : documents.name()) + " AS d"
                + oncePerDocument(once)
                + elements(depth, !withRole(columns, Role.POSITION).isEmpty())
                + where(Stream.concat(kind, elementTests(depth)));
    }

    /**
     * As plain expressions, a document's fields would be read again for each item that it is joined to. A function in
     * {@code FROM} is called once, and unlike a fence it still allows key look-ups and parallel plans.
     */
    private String oncePerDocument(List<Column> fields) {
        if (fields.isEmpty()) {
            return "";
        }
        return fields.stream()
                        .map(field -> "coalesce(" + value(field) + ")")
                        .collect(Collectors.joining(", ", " CROSS JOIN LATERAL ROWS FROM (", ")"))
                + fields.stream()
                        .map(field -> bareName(fields, field))
                        .collect(Collectors.joining(", ", " AS f(", ")"));
    }

    /**
     * The {@code FROM} and {@code WHERE} clauses that give the rows this many steps below the documents.
     *
     * @param testedDepth how many of the steps skip the elements that are no rows
     */
    String clauses(int depth, int testedDepth, Optional<String> condition) {
        Stream<String> conditions = Stream.of(
                        documents.filter(source.kind()).stream(), elementTests(testedDepth), condition.stream())
                .flatMap(part -> part);
        return " FROM " + documents.name() + " AS d" + elements(depth, false) + where(conditions);
    }

    private String elements(int depth, boolean positioned) {
        return IntStream.range(0, depth)
                .mapToObj(step -> " CROSS JOIN LATERAL "
                        + (source.steps().get(step).elements() == Elements.ENTRIES
                                        ? "jsonb_each(%s) AS e%s(place, value)"
                                        : positioned
                                                ? "jsonb_array_elements(%s) WITH ORDINALITY AS e%s(value, place)"
                                                : "jsonb_array_elements(%s) AS e%s(value)")
                                .formatted(collection(step), step + 1))
                .collect(Collectors.joining());
    }

    /** A bare equality would make PostgreSQL expect next to no rows, and plan its joins for that. */
    private Stream<String> elementTests(int depth) {
        return IntStream.range(0, depth)
                .mapToObj(step -> (source.steps().get(step).elements() == Elements.OBJECTS
                                ? "coalesce(jsonb_typeof(e%s.value) = 'object', FALSE)"
                                : "jsonb_typeof(e%s.value) <> 'null'")
                        .formatted(step + 1));
    }

    private static String where(Stream<String> conditions) {
        String all = conditions.collect(Collectors.joining(" AND "));
        return all.isEmpty() ? "" : " WHERE " + all;
    }

    private List<Column> withRole(List<Column> columns, Role role) {
        return columns.stream()
                .filter(column -> source.origin(column.name()).role() == role)
                .toList();
    }

    /** The guard makes a subquery of a function's qualified column, and that would rule out a parallel plan. */
    private static String bareName(List<Column> fields, Column field) {
        return "\"field " + (fields.indexOf(field) + 1) + "\"";
    }

    private String name(Column column) {
        return grammar.identifier(column.name());
    }

    String value(Column column) {
        Origin origin = source.origin(column.name());
        return switch (origin.role()) {
            case FIELD -> reading(column).as(column.type(), origin.spelling());
            case CARRIED ->
                documents.column(Objects.requireNonNull(origin.place().column()));
            case DOCUMENT_NUMBER -> "d." + DOCUMENT_NUMBER;
            case POSITION -> "e" + origin.depth() + ".place";
        };
    }

    PostgresFieldReading reading(Column column) {
        Origin origin = source.origin(column.name());
        return new PostgresFieldReading(
                documents.json(origin.place(), origin.depth()),
                documents.text(origin.place(), origin.depth()),
                grammar);
    }

    /** Documents that tie in this order hold the same items, so it cannot matter which of them gets which number. */
    private String numbered(List<Column> columns) {
        String read = columns.stream()
                .flatMap(column -> source.baseColumns(column.name()).stream())
                .distinct()
                .map(documents::column)
                .collect(Collectors.joining(", "));
        String order = source.collectionColumns().stream()
                .map(name -> documents.json(VirtualSource.Place.ofColumn(name), 0))
                .collect(Collectors.joining(", "));
        return "(SELECT " + read + ", row_number() OVER (ORDER BY " + order + ") AS " + DOCUMENT_NUMBER
                + clauses(0, 0, Optional.empty()) + ")";
    }

    /** One element that stands where an array of them belongs is read as an array of one; anything else as nothing. */
    String collection(int depth) {
        Step step = source.steps().get(depth);
        String json = documents.json(step.place(), depth);
        if (step.elements() == Elements.ENTRIES) {
            return "CASE WHEN jsonb_typeof(" + json + ") = 'object' THEN " + json + " END";
        }
        String alone = step.elements() == Elements.SCALARS
                ? "jsonb_typeof(" + json + ") <> 'object' AND " + json + "::text <> '\"\"'"
                : "jsonb_typeof(" + json + ") = 'object'" + tellingKeys(json, depth);
        return "CASE WHEN jsonb_typeof(" + json + ") = 'array' THEN " + json + " WHEN " + alone
                + " THEN jsonb_build_array(" + json + ") END";
    }

    /** An object with none of an item's keys is an error report or a wrapper, and must not be counted as an item. */
    private String tellingKeys(String json, int depth) {
        Stream<VirtualSource.Place> places = depth + 1 < source.steps().size()
                ? Stream.of(source.steps().get(depth + 1).place())
                : virtual.columns().stream()
                        .map(column -> source.origin(column.name()))
                        .filter(origin -> origin.role() == Role.FIELD)
                        .map(Origin::place);
        List<String> keys = places.flatMap(place -> place.paths().stream())
                .flatMap(path -> path.stream().limit(1))
                .distinct()
                .limit(MOST_TELLING_KEYS)
                .toList();
        return keys.isEmpty() ? "" : " AND " + json + " ?| ARRAY[" + documents.literals(keys) + "]";
    }
}
