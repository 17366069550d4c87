package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.VirtualSource.Kind;
import dev.plainquery.catalog.VirtualSource.Place;
import dev.plainquery.sql.dialect.Grammar;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The documents of one table, under the alias {@code d}, and the elements of their collections, as {@code e1} and on. */
record PostgresDocuments(Table base, Grammar grammar) {
    String name() {
        return grammar.spell(base.name());
    }

    String column(String name) {
        return "d." + grammar.identifier(name);
    }

    /** Empty, or a condition that picks the documents of a kind. */
    Optional<String> filter(@Nullable Kind kind) {
        return Optional.ofNullable(kind)
                .map(wanted -> label(wanted.place())
                        + (wanted.values().isEmpty() ? " IS NULL" : " IN (" + literals(wanted.values()) + ")"));
    }

    String label(Place place) {
        return place.path().isEmpty() ? column(Objects.requireNonNull(place.column())) + "::text" : text(place, 0);
    }

    String literals(List<String> texts) {
        return texts.stream().map(grammar::textLiteral).collect(Collectors.joining(", "));
    }

    String json(Place place, int depth) {
        return firstOf(place, path -> descend(root(place, depth), path));
    }

    String text(Place place, int depth) {
        return firstOf(
                place,
                path -> path.isEmpty()
                        ? root(place, depth) + " #>> '{}'"
                        : descend(root(place, depth), path.subList(0, path.size() - 1)) + " ->> "
                                + grammar.textLiteral(path.getLast()));
    }

    private static String firstOf(Place place, Function<List<String>, String> reading) {
        return place.paths().stream()
                .map(reading)
                .collect(Collectors.joining(", ", place.otherKeys().isEmpty() ? "(" : "coalesce(", ")"));
    }

    private String descend(String json, List<String> keys) {
        return json
                + keys.stream().map(key -> " -> " + grammar.textLiteral(key)).collect(Collectors.joining());
    }

    private String root(Place place, int depth) {
        String name = place.column();
        if (name == null) {
            return "e" + depth + ".value";
        }
        return column(name)
                + (base.column(name).map(Column::databaseType).equals(Optional.of("jsonb")) ? "" : "::jsonb");
    }
}
