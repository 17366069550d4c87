package dev.plainquery.sqlgen;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.access.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Catalogs for tests, from a line of text for each table. */
public final class Schemas {
    private Schemas() {}

    /**
     * Each line is {@code table: column, column, …}. A column is text unless followed by a type; {@code id} is the
     * primary key, and {@code club_id>club} refers to that of another table.
     */
    public static Catalog catalog(String... lines) {
        return new Catalog("public", Arrays.stream(lines).map(Schemas::table).toList());
    }

    public static View whole(Catalog catalog) {
        return View.unrestricted(catalog, List.of());
    }

    public static TableName name(String label) {
        int dot = label.indexOf('.');
        return dot < 0
                ? new TableName("public", label)
                : new TableName(label.substring(0, dot), label.substring(dot + 1));
    }

    public static Catalog changing(Catalog catalog, String table, String column, UnaryOperator<Column> change) {
        return new Catalog(
                "public",
                catalog.tables().stream()
                        .map(each -> each.name().equals(name(table))
                                ? each.withColumns(each.columns().stream()
                                        .map(old -> old.name().equals(column) ? change.apply(old) : old)
                                        .toList())
                                : each)
                        .toList());
    }

    public static Table table(String line) {
        String[] parts = line.split(": ", 2);
        TableName name = name(parts[0]);
        List<Column> columns = new ArrayList<>();
        List<Relationship> keys = new ArrayList<>();
        for (String column : parts[1].split(", ", -1)) {
            String[] words = column.split("[ >]", 2);
            boolean key = column.contains(">") || column.equals("id");
            if (column.contains(">")) {
                keys.add(new Relationship(name, List.of(words[0]), name(words[1]), List.of("id"), true));
            }
            ValueType type = key
                    ? ValueType.INTEGER
                    : words.length == 1 ? ValueType.TEXT : ValueType.valueOf(words[1].toUpperCase(Locale.ROOT));
            SemanticType role = key
                    ? SemanticType.IDENTIFIER
                    : type.isNumber()
                            ? SemanticType.AMOUNT
                            : type.hasDate()
                                    ? SemanticType.DATE
                                    : words[0].equals("name") ? SemanticType.ENTITY : SemanticType.CATEGORY;
            columns.add(new Column(
                    words[0], type.name().toLowerCase(Locale.ROOT), type, false, List.of(), role, null, null));
        }
        List<String> primaryKey = columns.getFirst().name().equals("id") ? List.of("id") : List.of();
        return new Table(name, Table.Kind.TABLE, columns, primaryKey, List.of(), keys, null, null, null);
    }
}
