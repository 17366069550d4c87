package dev.plainquery.sql.documents.composed;

import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.VirtualSource.Kind;
import dev.plainquery.catalog.VirtualSource.Place;
import dev.plainquery.sql.dialect.Grammar;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The documents of one table, under the alias {@code d}. */
record Documents(Table base, JsonSpelling json, Grammar grammar) {
    String from() {
        return " FROM " + grammar.spell(base.name()) + " AS d";
    }

    String column(String name) {
        return "d." + grammar.identifier(name);
    }

    JsonValue value(Place place) {
        return below(json.ofColumn(column(Objects.requireNonNull(place.column()))), place);
    }

    JsonValue below(JsonValue root, Place place) {
        return place.path().isEmpty()
                ? root
                : JsonValue.firstOf(
                        place.paths().stream().map(path -> json.at(root, path)).toList());
    }

    String label(Place place) {
        return place.path().isEmpty()
                ? json.asText(column(Objects.requireNonNull(place.column())))
                : value(place).text();
    }

    /** Nothing, or a condition that picks the documents of a kind. */
    Stream<String> filter(@Nullable Kind kind) {
        return Stream.ofNullable(kind)
                .map(wanted -> label(wanted.place())
                        + (wanted.values().isEmpty()
                                ? " IS NULL"
                                : wanted.values().stream()
                                        .map(grammar::textLiteral)
                                        .collect(Collectors.joining(", ", " IN (", ")"))));
    }

    static String where(Stream<String> conditions) {
        String all = conditions.collect(Collectors.joining(" AND "));
        return all.isEmpty() ? "" : " WHERE " + all;
    }
}
