package dev.plainquery.executor.profiling;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ColumnProfile.Coverage;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.executor.catalog.Sensitivity;
import dev.plainquery.executor.database.Database;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.sql.dialect.engine.Rows;
import dev.plainquery.store.connections.StoredValues.ColumnValues;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Samples tables, with one short statement at a time, so that a production database does not notice. */
final class TableProfiler {
    static final Duration STATEMENT_LIMIT = Duration.ofSeconds(5);

    private static final int MOST_ROWS = 10_000;
    private static final int MOST_CELLS = 300_000;
    private static final int MOST_COLUMN_VALUES = 100_000;
    /** A larger table is not read through for its values. Value search looks into it when a question needs to. */
    private static final long LARGEST_SCANNED_TABLE = 2_000_000;
    /** A column with so few values is kept even when the connection's share of the index is used up. */
    private static final int FEW_VALUES = 100;

    private static final Set<ValueType> UNSAMPLED =
            EnumSet.of(ValueType.JSON, ValueType.ARRAY, ValueType.BINARY, ValueType.OTHER);

    private final Database database;
    private long valuesLeft;

    /** @param rowCount known when the sample was the whole table */
    record Profiled(
            List<Column> columns,
            List<ColumnValues> values,
            @Nullable Long rowCount) {
        static final Profiled NOTHING = new Profiled(List.of(), List.of(), null);
    }

    private record Distinct(List<String> values, Coverage coverage) {}

    TableProfiler(Database database, long valuesLeft) {
        this.database = database;
        this.valuesLeft = valuesLeft;
    }

    Profiled profile(Table table) {
        // What is secret by its name is never read at all.
        List<Column> columns = table.columns().stream()
                .filter(column ->
                        !UNSAMPLED.contains(column.type()) && !Sensitivity.byName(column.name(), column.type()))
                .toList();
        if (columns.isEmpty()) {
            return Profiled.NOTHING;
        }
        int rows = Math.min(MOST_ROWS, MOST_CELLS / columns.size());
        return database.attempt(sample(table, columns, rows), Limits.of(rows, STATEMENT_LIMIT))
                .map(sample -> profiled(table, columns, sample, isWhole(table, sample, rows)))
                .orElse(Profiled.NOTHING);
    }

    private String sample(Table table, List<Column> columns, int rows) {
        return database.sample(table, columns, rows, ColumnSample.LONGEST_VALUE + 1);
    }

    /** A short sample of a table that is thought larger may be one of chosen pages. */
    private static boolean isWhole(Table table, Rows sample, int rows) {
        return !sample.truncated()
                && sample.values().size() < rows
                && (table.rowEstimate() == null || table.rowEstimate() <= rows);
    }

    private Profiled profiled(Table table, List<Column> columns, Rows sample, boolean whole) {
        List<Column> profiled = new ArrayList<>();
        List<ColumnValues> values = new ArrayList<>();
        for (Column column : columns) {
            int index = profiled.size();
            ColumnSample cells = new ColumnSample(
                    table,
                    column,
                    sample.values().stream().map(row -> row.get(index)).toList());
            SemanticType semanticType = semanticType(table, column, cells.semanticType());
            Distinct distinct = new Distinct(List.of(), Coverage.NONE);
            if (column.type() == ValueType.TEXT && semanticType != SemanticType.SENSITIVE) {
                distinct = whole
                        ? searchable(cells.distinctValues(), true)
                        : scan(table, column, semanticType).orElseGet(() -> searchable(cells.distinctValues(), false));
                values.add(new ColumnValues(table.name(), column.name(), distinct.values()));
            }
            profiled.add(column.withProfile(
                    semanticType, cells.profile(semanticType, distinct.coverage(), distinct.values())));
        }
        return new Profiled(
                profiled, values, whole ? Long.valueOf(sample.values().size()) : null);
    }

    /** What a JSON field is for may have been declared, so only a secret that the sample shows overrules it. */
    private static SemanticType semanticType(Table table, Column column, SemanticType sampled) {
        boolean settled =
                table.source() != null && table.source().origin(column.name()).role() != VirtualSource.Role.CARRIED;
        return settled && sampled != SemanticType.SENSITIVE ? column.semanticType() : sampled;
    }

    private Optional<Distinct> scan(Table table, Column column, SemanticType semanticType) {
        if (semanticType == SemanticType.TEXT
                || table.kind() == Table.Kind.VIEW
                || (table.rowEstimate() != null && table.rowEstimate() > LARGEST_SCANNED_TABLE)) {
            return Optional.empty();
        }
        // With no estimate, the sample is the table's first rows, which bounds the scan whatever the real size is.
        String rows = sample(table.withRowEstimate(null), List.of(column), (int) LARGEST_SCANNED_TABLE);

        return database.attempt(
                        ProfileQueries.valueCounts(database.dialect().grammar(), column, rows),
                        Limits.of(MOST_COLUMN_VALUES, STATEMENT_LIMIT))
                .map(found -> searchable(
                        found.values().stream()
                                .map(List::getFirst)
                                .filter(JsonNode::isTextual)
                                .map(JsonNode::asText)
                                .toList(),
                        !found.truncated()
                                && found.values().stream()
                                                .mapToLong(row -> row.getLast().asLong())
                                                .sum()
                                        < LARGEST_SCANNED_TABLE));
    }

    private Distinct searchable(Collection<String> distinct, boolean complete) {
        List<String> kept = distinct.stream()
                .filter(ColumnSample::isSearchable)
                .sorted()
                .limit(Math.max(FEW_VALUES, valuesLeft))
                .toList();
        valuesLeft -= kept.size();
        return new Distinct(kept, complete && kept.size() == distinct.size() ? Coverage.ALL : Coverage.SOME);
    }
}
