package dev.plainquery.sql.documents.composed;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.catalog.VirtualSource.Elements;
import dev.plainquery.catalog.VirtualSource.Origin;
import dev.plainquery.catalog.VirtualSource.Place;
import dev.plainquery.catalog.VirtualSource.Role;
import dev.plainquery.catalog.VirtualSource.Step;
import dev.plainquery.sql.documents.Count;
import dev.plainquery.sql.documents.composed.JsonSpelling.Unnested;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The pieces of a query over one virtual table. */
final class VirtualRows {
    private static final int MOST_TELLING_KEYS = 8;
    private static final String DOCUMENT_NUMBER = "document number";

    private final Table virtual;
    private final VirtualSource source;
    private final Documents documents;
    private final JsonSpelling json;
    private final int depth;
    private final List<Unnested> levels = new ArrayList<>();

    VirtualRows(Table virtual, Documents documents) {
        this.virtual = virtual;
        this.source = Objects.requireNonNull(virtual.source());
        this.documents = documents;
        this.json = documents.json();
        this.depth = source.steps().size();
        for (Step step : source.steps()) {
            String collection = collection(levels.size());
            String alias = "e" + (levels.size() + 1);
            levels.add(
                    step.elements() == Elements.ENTRIES
                            ? json.entries(collection, alias)
                            : json.elements(collection, alias));
        }
    }

    /** What follows {@code SELECT}. */
    String selection(List<Column> columns) {
        String values = columns.stream()
                .map(column -> value(column) + " AS " + documents.grammar().identifier(column.name()))
                .collect(Collectors.joining(", "));
        boolean numbered =
                columns.stream().anyMatch(column -> source.origin(column.name()).role() == Role.DOCUMENT_NUMBER);
        return values
                + (numbered
                        ? numbered(columns) + joins(depth) + Documents.where(elementTests(depth))
                        : clauses(depth, depth));
    }

    /** The clauses that give the table's rows. */
    String rows() {
        return clauses(depth, depth);
    }

    /** As {@link #rows}, with the last collection's elements that are no rows. */
    String elements() {
        return clauses(depth, Math.max(0, depth - 1));
    }

    /** The clauses that give what holds the last collection. */
    String holders() {
        return clauses(depth - 1, depth - 1);
    }

    private String clauses(int joined, int tested) {
        return documents.from()
                + joins(joined)
                + Documents.where(Stream.concat(documents.filter(source.kind()), elementTests(tested)));
    }

    private String joins(int count) {
        return levels.stream().limit(count).map(Unnested::join).collect(Collectors.joining());
    }

    private Stream<String> elementTests(int count) {
        return IntStream.range(0, count)
                .mapToObj(step -> source.steps().get(step).elements() == Elements.OBJECTS
                        ? levels.get(step).element().is("OBJECT")
                        : levels.get(step).element().shape() + " <> 'NULL'");
    }

    /** Documents that tie in this order hold the same items, so it cannot matter which of them gets which number. */
    private String numbered(List<Column> columns) {
        String read = columns.stream()
                .flatMap(column -> source.baseColumns(column.name()).stream())
                .distinct()
                .map(documents::column)
                .collect(Collectors.joining(", "));
        String order = source.collectionColumns().stream()
                .map(name -> json.digest(json.asText(documents.column(name))))
                .collect(Collectors.joining(", "));
        return " FROM (SELECT " + read + ", ROW_NUMBER() OVER (ORDER BY " + order + ") AS "
                + documents.grammar().identifier(DOCUMENT_NUMBER) + clauses(0, 0) + ") AS d";
    }

    private String value(Column column) {
        Origin origin = source.origin(column.name());
        return switch (origin.role()) {
            case FIELD -> typed(field(column), column.type(), origin);
            case CARRIED ->
                documents.column(Objects.requireNonNull(origin.place().column()));
            case DOCUMENT_NUMBER -> documents.column(DOCUMENT_NUMBER);
            case POSITION -> levels.get(origin.depth() - 1).place();
        };
    }

    private String typed(JsonValue field, ValueType type, Origin origin) {
        if (type.isNumber()) {
            return json.number(field, origin.spelling());
        }
        if (type.hasDate()) {
            return json.moment(field.text(), type, origin.spelling());
        }
        return type == ValueType.BOOLEAN
                ? json.truth(
                        "CASE WHEN LOWER(TRIM(%1$s)) IN ('true', 'yes', 'y', '1') THEN 1 WHEN LOWER(TRIM(%1$s)) IN ('false', 'no', 'n', '0') THEN 0 END"
                                .formatted(field.text()))
                : "NULLIF(TRIM(" + field.text() + "), '')";
    }

    JsonValue field(Column column) {
        Origin origin = source.origin(column.name());
        return at(origin.place(), origin.depth());
    }

    private JsonValue at(Place place, int level) {
        return place.column() == null
                ? documents.below(levels.get(level - 1).element(), place)
                : documents.value(place);
    }

    /** A condition on one of {@link #elements}. */
    String meets(Count count) {
        return switch (count.subject()) {
            case UNREADABLE ->
                value(columnOf(count)) + " IS NULL AND TRIM("
                        + field(columnOf(count)).text() + ") <> ''";
            case AMBIGUOUS_DATES -> json.isAmbiguousDate(field(columnOf(count)).text());
            case STRAY_ELEMENTS -> levels.getLast().element().shape() + " NOT IN ('OBJECT', 'NULL')";
        };
    }

    private static Column columnOf(Count count) {
        return Objects.requireNonNull(count.column());
    }

    /** A condition on one of {@link #holders}. */
    String holdsUnreadableCollection() {
        JsonValue value = at(source.steps().getLast().place(), depth - 1);
        return collection(depth - 1) + " IS NULL AND " + value.text() + " NOT IN ('', '{}', '[]')";
    }

    /** One element that stands where an array of them belongs is read as an array of one; anything else as nothing. */
    private String collection(int level) {
        Step step = source.steps().get(level);
        JsonValue value = at(step.place(), level);
        if (step.elements() == Elements.ENTRIES) {
            return "CASE WHEN " + value.is("OBJECT") + " THEN " + value.json() + " END";
        }
        String alone = step.elements() == Elements.SCALARS
                ? value.shape() + " <> 'OBJECT' AND " + value.text() + " <> ''"
                : value.is("OBJECT") + hasTellingKey(value, level);
        return "CASE WHEN " + value.is("ARRAY") + " THEN " + value.json() + " WHEN " + alone + " THEN "
                + json.arrayOf(value) + " END";
    }

    /** An object with none of an item's keys is an error report or a wrapper, and must not be counted as an item. */
    private String hasTellingKey(JsonValue object, int level) {
        Stream<Place> places = level + 1 < depth
                ? Stream.of(source.steps().get(level + 1).place())
                : source.origins().entrySet().stream()
                        .filter(origin -> origin.getValue().role() == Role.FIELD
                                && virtual.column(origin.getKey()).isPresent())
                        .sorted(Map.Entry.comparingByKey())
                        .map(origin -> origin.getValue().place());
        String tests = places.flatMap(place -> place.paths().stream())
                .flatMap(path -> path.stream().limit(1))
                .distinct()
                .limit(MOST_TELLING_KEYS)
                .map(key -> json.at(object, List.of(key)).shape() + " IS NOT NULL")
                .collect(Collectors.joining(" OR "));
        return tests.isEmpty() ? "" : " AND (" + tests + ")";
    }
}
