package dev.plainquery.catalog;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A database's tables and how they relate. Immutable, and compared by identity: a new instance means that something
 * changed, so indexes can be cached against it.
 */
public final class Catalog {
    private final String defaultSchema;
    private final List<Table> tables;
    private final Map<TableName, Table> byName = new HashMap<>();
    private final Map<String, List<Table>> byLowerCaseName = new HashMap<>();
    private final Map<String, Table> byLabel = new HashMap<>();
    private final Map<TableName, List<Relationship>> relationships = new HashMap<>();

    public Catalog(String defaultSchema, Collection<Table> tables) {
        this.defaultSchema = defaultSchema;
        this.tables = tables.stream()
                .sorted(Comparator.comparing((Table table) -> table.name().schema())
                        .thenComparing(table -> table.name().name()))
                .toList();
        for (Table table : this.tables) {
            byName.put(table.name(), table);
            byLabel.put(label(table.name()), table);
            byLowerCaseName
                    .computeIfAbsent(table.name().name().toLowerCase(Locale.ROOT), name -> new ArrayList<>())
                    .add(table);
        }
        this.tables.stream()
                .flatMap(table -> table.foreignKeys().stream())
                .filter(relationship -> byName.containsKey(relationship.to()))
                .forEach(this::index);
    }

    private void index(Relationship relationship) {
        Stream.of(relationship.from(), relationship.to())
                .distinct()
                .forEach(side -> relationships
                        .computeIfAbsent(side, name -> new ArrayList<>())
                        .add(relationship));
    }

    public String defaultSchema() {
        return defaultSchema;
    }

    /** Ordered by schema and name. */
    public List<Table> tables() {
        return tables;
    }

    public Optional<Table> table(TableName name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** The tables of this name in any schema, whatever the letter case. */
    public List<Table> tablesNamed(String name) {
        return Collections.unmodifiableList(byLowerCaseName.getOrDefault(name.toLowerCase(Locale.ROOT), List.of()));
    }

    /** The name that the API uses: unquoted, with its schema unless that is the default one. */
    public String label(TableName name) {
        return name.schema().equals(defaultSchema) ? name.name() : name.schema() + "." + name.name();
    }

    /** The table with this label; the default schema may be spelt out. */
    public Optional<Table> labelled(String label) {
        String prefix = defaultSchema + ".";
        return Optional.ofNullable(byLabel.get(label))
                .or(() -> label.startsWith(prefix)
                        ? table(new TableName(defaultSchema, label.substring(prefix.length())))
                        : Optional.empty());
    }

    /** The relationships that start or end at a table. */
    public List<Relationship> relationshipsOf(TableName name) {
        return Collections.unmodifiableList(relationships.getOrDefault(name, List.of()));
    }
}
