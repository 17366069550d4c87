package dev.plainquery.executor.descriptions;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.executor.catalog.WrittenDescriptions.Place;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds a table or column by a name as a person typed it, where only one can be meant. */
final class LooseNames {
    private final Catalog catalog;
    private final Map<String, Set<Table>> tables = new HashMap<>();

    LooseNames(Catalog catalog) {
        this.catalog = catalog;
        for (Table table : catalog.tables()) {
            for (String name : List.of(
                    table.name().name(),
                    table.name().schema() + "." + table.name().name())) {
                tables.computeIfAbsent(letters(name), key -> Collections.newSetFromMap(new IdentityHashMap<>()))
                        .add(table);
            }
        }
    }

    Optional<Place> find(Description description) {
        String name = description.table();
        if (description.column() != null) {
            return column(name, description.column());
        }
        int lastDot = name.lastIndexOf('.');
        return table(name)
                .map(table -> new Place(table.name(), ""))
                .or(() -> lastDot < 0
                        ? Optional.empty()
                        : column(name.substring(0, lastDot), name.substring(lastDot + 1)));
    }

    private Optional<Table> table(String name) {
        Set<Table> alike = tables.getOrDefault(letters(name), Set.of());
        return catalog.labelled(name)
                .or(() -> only(alike.stream()))
                .or(() -> only(alike.stream()
                        .filter(table -> catalog.label(table.name()).equalsIgnoreCase(name))));
    }

    private Optional<Place> column(String tableName, String name) {
        String letters = letters(name);
        return table(tableName)
                .flatMap(table -> table.column(name)
                        .or(() -> only(table.columns().stream()
                                .filter(column -> letters(column.name()).equals(letters))))
                        .map(column -> new Place(table.name(), column.name())));
    }

    private static <T> Optional<T> only(Stream<T> candidates) {
        List<T> found = candidates.limit(2).toList();
        return found.size() == 1 ? Optional.of(found.getFirst()) : Optional.empty();
    }

    /** Without case, accents, quotes, spaces or underscores. */
    private static String letters(String name) {
        return Words.fold(name).replaceAll("[\\s_\"'`\\[\\]-]", "");
    }
}
