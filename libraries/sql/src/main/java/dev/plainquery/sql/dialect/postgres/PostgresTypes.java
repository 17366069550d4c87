package dev.plainquery.sql.dialect.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.*;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.sql.dialect.engine.Cells;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** What each of a database's types is, and how to read its values; asked of the database once for each type. */
final class PostgresTypes {
    private static final String DEFINITIONS = """
            SELECT oid, CASE WHEN typnamespace = 'pg_catalog'::regnamespace THEN typname::text ELSE '' END, typcategory,
              typbasetype, CASE WHEN typoutput = 'array_out'::regproc THEN typelem ELSE 0::oid END, typdelim,
              array(SELECT enumlabel::text FROM pg_enum WHERE enumtypid = t.oid ORDER BY enumsortorder),
              scale(0::money::numeric)
            FROM pg_type t WHERE oid = ANY (?::oid[])""";

    private final Connection connection;
    private final Map<Long, Type> known = new HashMap<>();

    /** @param reader turns the server's text for a value into a cell */
    record Type(ValueType valueType, List<String> enumLabels, Function<String, JsonNode> reader) {}

    /** @param builtInName empty for a type that somebody added */
    private record Definition(
            long identifier,
            String builtInName,
            String category,
            long base,
            long element,
            char delimiter,
            List<String> labels,
            int moneyScale) {}

    PostgresTypes(Connection connection) {
        this.connection = connection;
    }

    /** The types with these object identifiers, in the same order. */
    List<Type> of(List<Long> identifiers) throws SQLException {
        long[] missing = identifiers.stream()
                .filter(identifier -> !known.containsKey(identifier))
                .distinct()
                .mapToLong(Long::longValue)
                .toArray();
        if (missing.length > 0) {
            for (Definition definition : definitions(missing)) {
                known.put(definition.identifier(), resolve(definition));
            }
        }
        // A type that was dropped a moment ago has no definition.
        return identifiers.stream()
                .map(identifier -> known.getOrDefault(identifier, text(ValueType.OTHER)))
                .toList();
    }

    private List<Definition> definitions(long[] identifiers) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(DEFINITIONS)) {
            statement.setObject(1, identifiers);
            ResultSet row = statement.executeQuery();
            List<Definition> definitions = new ArrayList<>();
            while (row.next()) {
                definitions.add(new Definition(
                        row.getLong(1),
                        row.getString(2),
                        row.getString(3),
                        row.getLong(4),
                        row.getLong(5),
                        row.getString(6).charAt(0),
                        PostgresCatalog.texts(row, 7),
                        row.getInt(8)));
            }
            return definitions;
        }
    }

    private Type resolve(Definition definition) throws SQLException {
        if (definition.base() != 0) {
            return of(List.of(definition.base())).getFirst();
        }
        if (definition.element() != 0) {
            Type element = of(List.of(definition.element())).getFirst();
            return type(ValueType.ARRAY, text -> PostgresArrays.read(text, definition.delimiter(), element.reader()));
        }
        if (definition.category().equals("E")) {
            return new Type(ValueType.ENUM, definition.labels(), TextNode::valueOf);
        }
        return switch (definition.builtInName()) {
            case "int2", "int4", "int8", "oid" ->
                type(ValueType.INTEGER, text -> LongNode.valueOf(Long.parseLong(text)));
            case "numeric" -> type(ValueType.DECIMAL, Cells::number);
            case "money" -> type(ValueType.DECIMAL, text -> PostgresValues.money(text, definition.moneyScale()));
            case "float4", "float8" -> type(ValueType.FLOAT, Cells::number);
            case "bool" -> type(ValueType.BOOLEAN, text -> BooleanNode.valueOf(text.equals("t")));
            case "date" -> rewritten(ValueType.DATE, PostgresValues::local);
            case "timestamp" -> rewritten(ValueType.TIMESTAMP, PostgresValues::local);
            case "timestamptz" -> rewritten(ValueType.TIMESTAMP_WITH_ZONE, PostgresValues::instant);
            case "time" -> text(ValueType.TIME);
            case "timetz" -> rewritten(ValueType.TIME, PostgresValues::timeWithOffset);
            case "interval" -> text(ValueType.INTERVAL);
            case "uuid" -> text(ValueType.UUID);
            case "json", "jsonb" -> type(ValueType.JSON, Cells::json);
            case "bytea" -> rewritten(ValueType.BINARY, PostgresValues::base64);
            default -> text(definition.category().equals("S") ? ValueType.TEXT : ValueType.OTHER);
        };
    }

    private static Type text(ValueType valueType) {
        return type(valueType, TextNode::valueOf);
    }

    private static Type rewritten(ValueType valueType, UnaryOperator<String> spelling) {
        return type(valueType, text -> TextNode.valueOf(spelling.apply(text)));
    }

    private static Type type(ValueType valueType, Function<String, JsonNode> reader) {
        return new Type(valueType, List.of(), reader);
    }
}
