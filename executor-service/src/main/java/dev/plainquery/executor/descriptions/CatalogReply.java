package dev.plainquery.executor.descriptions;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.access.View;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A catalog as the API shows it. Built from a view, so it holds nothing that the view withholds. */
public record CatalogReply(String connection, String defaultSchema, boolean restricted, List<TableReply> tables) {

    /**
     * @param name the label by which the rest of the API knows it
     * @param readFrom for a virtual table, the real one whose JSON it presents
     */
    public record TableReply(
            String name,
            String schema,
            Table.Kind kind,
            @Nullable String description,
            @Nullable Long rowEstimate,
            boolean rowsFiltered,
            @Nullable String readFrom,
            List<String> primaryKey,
            List<List<String>> uniqueKeys,
            List<KeyReply> foreignKeys,
            List<ColumnReply> columns) {}

    public record KeyReply(List<String> columns, String toTable, List<String> toColumns, boolean declared) {}

    public record ColumnReply(
            String name,
            String type,
            ValueType valueType,
            boolean nullable,
            SemanticType semanticType,
            boolean masked,
            List<String> enumLabels,
            @Nullable String description,
            @Nullable ColumnProfile profile) {}

    public static CatalogReply of(String connection, View view) {
        return new CatalogReply(
                connection,
                view.catalog().defaultSchema(),
                view.restricted(),
                view.catalog().tables().stream()
                        .map(table -> table(view, table))
                        .toList());
    }

    private static TableReply table(View view, Table table) {
        Catalog catalog = view.catalog();
        return new TableReply(
                catalog.label(table.name()),
                table.name().schema(),
                table.kind(),
                table.description(),
                table.rowEstimate(),
                view.filtersRows(table.name()),
                table.source() == null ? null : catalog.label(table.source().base()),
                table.primaryKey(),
                table.uniqueKeys(),
                table.foreignKeys().stream()
                        .map(key -> new KeyReply(
                                key.fromColumns(), catalog.label(key.to()), key.toColumns(), key.declared()))
                        .toList(),
                table.columns().stream()
                        .map(column -> new ColumnReply(
                                column.name(),
                                column.databaseType(),
                                column.type(),
                                column.nullable(),
                                column.semanticType(),
                                view.masks(table.name(), column.name()),
                                column.enumLabels(),
                                column.description(),
                                column.profile()))
                        .toList());
    }
}
