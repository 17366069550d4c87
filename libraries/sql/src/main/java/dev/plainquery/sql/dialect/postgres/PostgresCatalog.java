package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.sql.dialect.engine.StoredKey;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the structure of a database from {@code pg_catalog}. It takes no lock on any table. */
final class PostgresCatalog {
    private static final String RELATIONS = DataFiles.text(PostgresCatalog.class, "relations.sql");
    private static final String TABLES = DataFiles.text(PostgresCatalog.class, "tables.sql");
    private static final String COLUMNS = DataFiles.text(PostgresCatalog.class, "columns.sql");
    private static final String KEYS = DataFiles.text(PostgresCatalog.class, "keys.sql");

    /** Fetching in batches keeps a very large catalog within the session's buffer. */
    private static final int ROWS_PER_FETCH = 10_000;

    private final Connection connection;

    private interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private record Relation(
            long identifier,
            TableName name,
            Table.Kind kind,
            @Nullable Long rows,
            @Nullable String comment) {}

    private record Attribute(
            long relation,
            String name,
            String spelling,
            long type,
            boolean nullable,
            @Nullable String comment) {}

    private record Key(long relation, StoredKey stored) {}

    PostgresCatalog(Connection connection) {
        this.connection = connection;
    }

    Set<TableName> relations() throws SQLException {
        return new HashSet<>(rows(RELATIONS, row -> new TableName(row.getString(1), row.getString(2))));
    }

    List<Table> describe(Collection<TableName> names) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            // Estimates for many small subqueries add up, and compiling them takes longer than running them.
            statement.execute("SET LOCAL jit = off");
        }
        List<Relation> relations = rows(
                TABLES,
                PostgresCatalog::relation,
                names.stream().map(TableName::schema).toArray(String[]::new),
                names.stream().map(TableName::name).toArray(String[]::new));
        long[] identifiers = relations.stream().mapToLong(Relation::identifier).toArray();
        Map<Long, List<Column>> columns = columns(identifiers);
        Map<Long, List<StoredKey>> keys = rows(KEYS, PostgresCatalog::key, identifiers, identifiers).stream()
                .collect(Collectors.groupingBy(Key::relation, Collectors.mapping(Key::stored, Collectors.toList())));
        return relations.stream()
                .filter(relation -> columns.containsKey(relation.identifier()))
                .map(relation -> StoredKey.table(
                        relation.name(),
                        relation.kind(),
                        columns.getOrDefault(relation.identifier(), List.of()),
                        keys.getOrDefault(relation.identifier(), List.of()),
                        relation.rows(),
                        relation.comment()))
                .toList();
    }

    private Map<Long, List<Column>> columns(long[] relations) throws SQLException {
        List<Attribute> attributes = rows(
                COLUMNS,
                row -> new Attribute(
                        row.getLong(1),
                        row.getString(2),
                        row.getString(3),
                        row.getLong(4),
                        row.getBoolean(5),
                        row.getString(6)),
                relations);
        // Not the session's own, whose enum labels may be old.
        Iterator<PostgresTypes.Type> types = new PostgresTypes(connection)
                .of(attributes.stream().map(Attribute::type).toList())
                .iterator();
        Map<Long, List<Column>> columns = new HashMap<>();
        for (Attribute attribute : attributes) {
            PostgresTypes.Type type = types.next();
            columns.computeIfAbsent(attribute.relation(), relation -> new ArrayList<>())
                    .add(new Column(
                            attribute.name(),
                            attribute.spelling(),
                            type.valueType(),
                            attribute.nullable(),
                            type.enumLabels(),
                            SemanticType.OTHER,
                            attribute.comment(),
                            null));
        }
        return columns;
    }

    private static Relation relation(ResultSet row) throws SQLException {
        return new Relation(
                row.getLong(1),
                new TableName(row.getString(2), row.getString(3)),
                Table.Kind.valueOf(row.getString(4)),
                row.getObject(5, Long.class),
                row.getString(6));
    }

    private static Key key(ResultSet row) throws SQLException {
        String targetSchema = row.getString(4);
        return new Key(
                row.getLong(1),
                new StoredKey(
                        row.getBoolean(2),
                        texts(row, 3),
                        targetSchema == null ? null : new TableName(targetSchema, row.getString(5)),
                        texts(row, 6)));
    }

    private <T> List<T> rows(String sql, RowReader<T> reader, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < parameters.length; index++) {
                statement.setObject(index + 1, parameters[index]);
            }
            statement.setFetchSize(ROWS_PER_FETCH);
            ResultSet row = statement.executeQuery();
            List<T> read = new ArrayList<>();
            while (row.next()) {
                read.add(reader.read(row));
            }
            return read;
        }
    }

    static List<String> texts(ResultSet row, int column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }
}
