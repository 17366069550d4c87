package dev.plainquery.catalog.access;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.VirtualSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts a whole view down to what one policy lists. */
final class Restriction {
    private final View whole;
    private final Policy policy;
    private final @Nullable OwnFields own;
    private final Map<TableName, TableRule> rules = new HashMap<>();

    /** @param own null for the role as a whole, whichever of its callers asks */
    Restriction(View whole, Policy policy, @Nullable OwnFields own) {
        this.own = own;
        this.whole = whole;
        this.policy = policy;
        for (Table table : whole.catalog().tables()) {
            policy.ruleFor(table.storedIn(), whole.catalog()).ifPresent(rule -> rules.put(table.name(), rule));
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

    /** Neither hidden nor masked, nor read from a column that is, nor a JSON field that only others' rows hold. */
    private boolean isReadable(TableName table, List<String> columns) {
        TableRule rule = rules.get(table);
        if (rule == null) {
            return false;
        }
        VirtualSource source = whole.catalog().table(table).map(Table::source).orElse(null);
        if (source != null
                && rule.rows() != null
                && own != null
                && !own.include(whole.catalog().label(table), columns)) {
            return false;
        }
        return columns.stream()
                .flatMap(column -> source == null ? Stream.of(column) : source.baseColumns(column).stream())
                .noneMatch(column -> rule.hides(column) || rule.masks(column));
    }

    /** A definition that names a withheld table or column would give that name away. */
    private List<GlossaryEntry> visibleGlossary(Catalog visible) {
        if (whole.glossary().isEmpty()) {
            return List.of();
        }
        WithheldNames withheld = new WithheldNames(whole.catalog(), visible);
        return whole.glossary().stream()
                .filter(entry ->
                        entry.table() == null || visible.labelled(entry.table()).isPresent())
                .filter(entry -> !withheld.appearIn(entry.meaning() + " " + Objects.toString(entry.sql(), "")))
                .toList();
    }
}
