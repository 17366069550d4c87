package dev.plainquery.executor.queries;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializerProvider;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.dialect.engine.Cells;
import dev.plainquery.sql.dialect.engine.ResultColumn;
import dev.plainquery.sql.dialect.engine.Rows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Rows as an answer holds them: a JSON array of objects.
 *
 * @param rows those that fit
 */
public record RowsJson(Rows rows, String json) {

    public static RowsJson of(Rows rows, long mostBytes) {
        List<SerializedString> names = rows.columns().stream()
                .map(column -> new SerializedString(column.name()))
                .toList();
        SerializerProvider serializers = Json.MAPPER.getSerializerProviderInstance();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int count = 0;
        int length = 1;
        try (JsonGenerator generator = Json.MAPPER.createGenerator(bytes)) {
            generator.writeStartArray();
            for (List<JsonNode> row : rows.values()) {
                generator.writeStartObject();
                for (int column = 0; column < names.size(); column++) {
                    generator.writeFieldName(names.get(column));
                    row.get(column).serialize(generator, serializers);
                }
                generator.writeEndObject();
                if (bytes.size() + generator.getOutputBuffered() >= mostBytes) {
                    break;
                }
                length = bytes.size() + generator.getOutputBuffered();
                count++;
            }
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
        boolean truncated = rows.truncated() || count < rows.values().size();
        if (truncated && count == 0) {
            throw new FailureException(
                    ErrorCode.TOO_LARGE,
                    "The first row alone is larger than an answer may be.",
                    "Select fewer or shorter columns.");
        }
        return new RowsJson(
                new Rows(rows.columns(), rows.values().subList(0, count), truncated),
                new String(bytes.toByteArray(), 0, length, StandardCharsets.UTF_8) + "]");
    }

    public List<String> columnNames() {
        return rows.columns().stream().map(ResultColumn::name).toList();
    }

    Map<String, String> dataTypes() {
        Map<String, String> types = new LinkedHashMap<>();
        for (ResultColumn column : rows.columns()) {
            types.put(
                    column.name(),
                    column.type() == ValueType.ARRAY
                            ? "array"
                            : column.type() == ValueType.JSON ? jsonShape(types.size()) : "scalar");
        }
        return types;
    }

    private String jsonShape(int column) {
        return rows.values().stream()
                .map(row -> row.get(column))
                .filter(JsonNode::isPojo)
                .map(Cells::text)
                .filter(json -> json.startsWith("{") || json.startsWith("["))
                .map(json -> json.startsWith("{") ? "object" : "array")
                .findFirst()
                .orElse("scalar");
    }
}
