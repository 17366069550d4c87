package dev.plainquery.sql.dialect.jdbc;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.sql.dialect.engine.StoredKey;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Reads a database's structure by three queries that lie beside a dialect's class. The rows of each begin with a
 * table's schema and name, and go on as follows.
 *
 * <ul>
 *   <li>{@code tables.sql}: kind, estimated rows, comment
 *   <li>{@code columns.sql}, in order: name, spelled type, base type, 1 if nullable, comment
 *   <li>{@code keys.sql}, a row for each column in order: key, 1 if primary, column, and the schema, table and column
 *       that it refers to
 * </ul>
 */
public final class ListedCatalog {
    private final Source source;
    private final ResultReader types;
    private final Function<String, List<String>> enumLabels;

    public interface Source {
        /** The rows of the query in this file, as text. */
        List<TextRow> rows(String file) throws SQLException;
    }

    /** @param enumLabels reads them from a spelled type */
    public ListedCatalog(Source source, ResultReader types, Function<String, List<String>> enumLabels) {
        this.source = source;
        this.types = types;
        this.enumLabels = enumLabels;
    }

    public Set<TableName> relations() throws SQLException {
        return source.rows("tables.sql").stream().map(ListedCatalog::table).collect(Collectors.toSet());
    }

    public List<Table> describe(Collection<TableName> names) throws SQLException {
        Set<TableName> wanted = Set.copyOf(names);
        List<TextRow> tables = source.rows("tables.sql");
        Map<TableName, List<TextRow>> columns = byTable("columns.sql");
        Map<TableName, List<TextRow>> keys = byTable("keys.sql");
        return tables.stream()
                .filter(row -> wanted.contains(table(row)) && columns.containsKey(table(row)))
                .map(row -> StoredKey.table(
                        table(row),
                        Table.Kind.valueOf(row.text(2)),
                        columns.getOrDefault(table(row), List.of()).stream()
                                .map(this::column)
                                .toList(),
                        keys(keys.getOrDefault(table(row), List.of())),
                        row.optional(3).map(Long::valueOf).orElse(null),
                        row.optional(4).orElse(null)))
                .toList();
    }

    private Map<TableName, List<TextRow>> byTable(String file) throws SQLException {
        return source.rows(file).stream().collect(Collectors.groupingBy(ListedCatalog::table));
    }

    private static TableName table(TextRow row) {
        return new TableName(row.text(0), row.text(1));
    }

    private Column column(TextRow row) {
        ValueType type = types.typeNamed(row.text(4));
        return new Column(
                row.text(2),
                row.text(3),
                type,
                row.isSet(5),
                type == ValueType.ENUM ? enumLabels.apply(row.text(3)) : List.of(),
                SemanticType.OTHER,
                row.optional(6).orElse(null),
                null);
    }

    private static List<StoredKey> keys(List<TextRow> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(row -> row.text(2), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(parts -> new StoredKey(
                        parts.getFirst().isSet(3),
                        parts.stream().map(part -> part.text(4)).toList(),
                        parts.getFirst()
                                .optional(5)
                                .map(schema ->
                                        new TableName(schema, parts.getFirst().text(6)))
                                .orElse(null),
                        parts.stream().map(part -> part.text(7)).toList()))
                // The names of keys are often made up by the server, so they give no steady order.
                .sorted(Comparator.comparing(key -> String.join(" ", key.columns())))
                .toList();
    }
}
