package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.catalog.VirtualSource.Elements;
import dev.plainquery.catalog.VirtualSource.Origin;
import dev.plainquery.catalog.VirtualSource.Role;
import dev.plainquery.catalog.VirtualSource.Step;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.documents.Count;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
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

    String condition(Count count) {
        PostgresFieldReading reading = reading(count.column());
        return switch (count.subject()) {
            case UNREADABLE -> value(count.column()) + " IS NULL AND " + reading.isPresent();
            case AMBIGUOUS_DATES -> reading.isAmbiguousDate();
        };
    }

    PostgresFieldReading reading(Column column) {
        Origin origin = source.origin(column.name());
        return new PostgresFieldReading(
                documents.json(origin.place(), origin.depth()),
                documents.text(origin.place(), origin.depth()),
                grammar);
    }

    /** The {@code FROM} and {@code WHERE} clauses that give the table's rows, for reading these columns. */
    String rows(List<Column> columns, Optional<String> condition) {
        boolean numbered =
                columns.stream().anyMatch(column -> source.origin(column.name()).role() == Role.DOCUMENT_NUMBER);
        return numbered
                ? from(numbered(columns), Optional.empty(), source.steps().size(), condition)
                : from(
                        documents.name(),
                        documents.filter(source.kind()),
                        source.steps().size(),
                        condition);
    }

    /** Documents that tie in this order hold the same items, so it cannot matter which of them gets which number. */
    private String numbered(List<Column> columns) {
        String read = columns.stream()
                .flatMap(column -> source.baseColumns(column.name()).stream())
                .distinct()
                .map(documents::column)
                .collect(Collectors.joining(", "));
        String order = source.numberedBy().stream()
                .map(name -> documents.json(VirtualSource.Place.ofColumn(name), 0))
                .collect(Collectors.joining(", "));
        return "(SELECT " + read + ", row_number() OVER (ORDER BY " + order + ") AS " + DOCUMENT_NUMBER
                + from(documents.name(), documents.filter(source.kind()), 0, Optional.empty()) + ")";
    }

    /** The clauses that give the documents or elements in which the last collection is neither itself nor empty. */
    String unreadableCollections() {
        int depth = source.steps().size() - 1;
        Step step = source.steps().get(depth);
        String json = documents.json(step.place(), depth);
        String unreadable = "CASE WHEN jsonb_typeof(" + json + ") <> '"
                + (step.elements() == Elements.ENTRIES ? "object" : "array") + "' THEN " + collection(depth)
                + " IS NULL AND " + json + "::text NOT IN ('null', '\"\"', '{}', '[]') END";
        return from(documents.name(), documents.filter(source.kind()), depth, Optional.of(unreadable));
    }

    /** A quick test, on a whole document, that one of these fields holds something other than a JSON number. */
    Optional<String> holdsOtherThanNumbers(List<Column> columns) {
        if (source.steps().size() != 1
                || !columns.stream().allMatch(column -> column.type().isNumber())) {
            return Optional.empty();
        }
        Step step = source.steps().getFirst();
        String elements = step.elements() == Elements.ENTRIES ? "$.*" : "$[*]";
        return Optional.of(columns.stream()
                .flatMap(column -> source.origin(column.name()).place().paths().stream())
                .map(path -> path.stream().map(key -> "." + Json.write(key)).collect(Collectors.joining()))
                .map(path -> documents.json(step.place(), 0) + " @? "
                        + grammar.textLiteral(elements + path + ".type() ? (@ != \"number\")"))
                .collect(Collectors.joining(" OR ", "(", ")")));
    }

    private String from(String relation, Optional<String> kind, int depth, Optional<String> condition) {
        StringBuilder clauses = new StringBuilder(" FROM " + relation + " AS d");
        List<String> conditions = new ArrayList<>(kind.stream().toList());
        for (int step = 0; step < depth; step++) {
            String alias = "e" + (step + 1);
            Elements elements = source.steps().get(step).elements();
            clauses.append(" CROSS JOIN LATERAL ")
                    .append(
                            elements == Elements.ENTRIES
                                    ? "jsonb_each(" + collection(step) + ") AS " + alias + "(place, value)"
                                    : "jsonb_array_elements(" + collection(step) + ") WITH ORDINALITY AS " + alias
                                            + "(value, place)");
            conditions.add(
                    elements == Elements.OBJECTS
                            ? "jsonb_typeof(" + alias
                                    + ".value) NOT IN ('null', 'string', 'number', 'boolean', 'array')"
                            : "jsonb_typeof(" + alias + ".value) <> 'null'");
        }
        condition.ifPresent(conditions::add);
        return clauses + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
    }

    /** One element that stands where an array of them belongs is read as an array of one; anything else as nothing. */
    private String collection(int depth) {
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
