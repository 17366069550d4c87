package dev.plainquery.catalog.access;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.catalog.words.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cuts a whole view down to what one policy lists. */
final class Restriction {
    private final View whole;
    private final Policy policy;
    private final Map<TableName, TableRule> rules = new HashMap<>();

    Restriction(View whole, Policy policy) {
        this.whole = whole;
        this.policy = policy;
        for (Table table : whole.catalog().tables()) {
            TableName governing =
                    table.source() == null ? table.name() : table.source().base();
            policy.ruleFor(governing, whole.catalog()).ifPresent(rule -> rules.put(table.name(), rule));
        }
    }

    View view() {
        List<Table> tables = whole.catalog().tables().stream()
                .flatMap(table -> Stream.ofNullable(rules.get(table.name())).map(rule -> restricted(table, rule)))
                .filter(table -> !table.columns().isEmpty())
                .toList();
        Catalog visible = new Catalog(whole.catalog().defaultSchema(), tables);
        return new View(visible, visibleGlossary(visible), Map.copyOf(rules), true, policy.curates());
    }

    private Table restricted(Table table, TableRule rule) {
        boolean filtered = rule.rows() != null;
        List<Column> columns = new ArrayList<>();
        for (Column column : table.columns()) {
            if (isReadable(table.name(), List.of(column.name()))) {
                columns.add(filtered ? column.withProfile(column.semanticType(), null) : column);
            } else if (table.source() == null && !rule.hides(column.name())) {
                columns.add(masked(column));
            }
        }
        return new Table(
                table.name(),
                table.kind(),
                List.copyOf(columns),
                isReadable(table.name(), table.primaryKey()) ? table.primaryKey() : List.of(),
                table.uniqueKeys().stream()
                        .filter(key -> isReadable(table.name(), key))
                        .toList(),
                table.foreignKeys().stream()
                        .filter(key ->
                                isReadable(key.from(), key.fromColumns()) && isReadable(key.to(), key.toColumns()))
                        .toList(),
                filtered ? null : table.rowEstimate(),
                table.description(),
                table.source());
    }

    private static Column masked(Column column) {
        return new Column(
                column.name(),
                column.databaseType(),
                column.type(),
                true,
                List.of(),
                SemanticType.SENSITIVE,
                column.description(),
                null);
    }

    /** Neither hidden nor masked, nor read from a column that is. */
    private boolean isReadable(TableName table, List<String> columns) {
        TableRule rule = rules.get(table);
        if (rule == null) {
            return false;
        }
        VirtualSource source = whole.catalog().table(table).map(Table::source).orElse(null);
        return columns.stream()
                .flatMap(column -> source == null
                        ? Stream.of(column)
                        : source.baseColumns().getOrDefault(column, List.of(column)).stream())
                .noneMatch(column -> rule.hides(column) || rule.masks(column));
    }

    /** A definition that names a withheld table or column would give that name away. */
    private List<GlossaryEntry> visibleGlossary(Catalog visible) {
        if (whole.glossary().isEmpty()) {
            return List.of();
        }
        Set<String> withheld = namesIn(whole.catalog());
        withheld.removeAll(namesIn(visible));
        return whole.glossary().stream()
                .filter(entry ->
                        entry.table() == null || visible.labelled(entry.table()).isPresent())
                .filter(entry -> {
                    String text = spaced(entry.meaning() + " " + Objects.toString(entry.sql(), ""));
                    return withheld.stream().noneMatch(text::contains);
                })
                .toList();
    }

    private static Set<String> namesIn(Catalog catalog) {
        return catalog.tables().stream()
                .flatMap(table -> Stream.concat(
                        Stream.of(table.name().name()), table.columns().stream().map(Column::name)))
                .distinct()
                .map(Restriction::spaced)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static String spaced(String text) {
        return " " + String.join(" ", Words.split(text)) + " ";
    }
}
