package dev.plainquery.executor.documents;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.VirtualSource.Spelling;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.json.Json;
import dev.plainquery.executor.database.Database;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.executor.documents.FieldMapping.Aggregation;
import dev.plainquery.executor.documents.FieldMapping.DataType;
import dev.plainquery.executor.documents.FieldMapping.Level;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the mappings that lie in a user's database. Other programs wrote them, so what is not understood is skipped. */
final class DeclaredMappings {
    /** The key, or the column, under which a document carries its own mappings. */
    static final String KEY = "field_mappings";

    private static final Map<String, String> SYNONYMS = DataFiles.pairs(DeclaredMappings.class, "mapping-words.txt");
    private static final int MOST_REGISTRY_ROWS = 10_000;
    private static final int LONGEST_REGISTRY_TEXT = 100_000;
    private static final Duration STATEMENT_LIMIT = Duration.ofSeconds(10);

    private DeclaredMappings() {}

    /** The most used first. Their descriptions are dropped: one uploader's words must not reach everyone's prompts. */
    static List<FieldMapping> inDocuments(List<JsonNode> documents) {
        return documents.stream()
                .flatMap(document -> Stream.concat(Stream.of(document), document.valueStream()))
                .flatMap(holder -> entries(holder.path(KEY)))
                .map(entry -> mapping(entry, null, null, null))
                .collect(Collectors.groupingBy(mapping -> mapping, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<FieldMapping, Long>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** A registry has a row for each field, or a row for each kind of document with an object of mappings. */
    static List<FieldMapping> inRegistry(Database database, Table registry) {
        String sql = database.dialect()
                .engine()
                .sample(registry, registry.columns(), MOST_REGISTRY_ROWS, LONGEST_REGISTRY_TEXT);
        return database.attempt(sql, Limits.of(MOST_REGISTRY_ROWS, STATEMENT_LIMIT)).stream()
                .flatMap(rows -> rows.values().stream())
                .flatMap(cells -> ofRow(row(registry, cells)))
                .toList();
    }

    private static JsonNode row(Table registry, List<JsonNode> cells) {
        ObjectNode row = Json.MAPPER.createObjectNode();
        for (int index = 0; index < cells.size(); index++) {
            JsonNode cell = cells.get(index);
            JsonNode json = PartialJson.read(cell.isTextual() ? cell.asText() : cell.toString());
            row.set(String.join("_", Words.split(registry.columns().get(index).name())), json.isNull() ? cell : json);
        }
        return row;
    }

    private static Stream<FieldMapping> ofRow(JsonNode row) {
        String table = text(row, "table", "table_name");
        String kind = text(row, "kind", "schema_type", "document_type", "doc_type");
        Stream<JsonNode> entries = fieldOf(row) == null
                ? row.valueStream().flatMap(cell -> entries(cell.has(KEY) ? cell.path(KEY) : cell))
                : Stream.of(row);
        return entries.map(entry -> mapping(entry, table, kind, text(entry, "description")));
    }

    /** An object with a member for each field, or an array of mappings that name theirs. */
    private static Stream<JsonNode> entries(JsonNode mappings) {
        Stream<JsonNode> named = mappings.propertyStream()
                .filter(member -> member.getValue().isObject())
                .map(member -> member.getValue().<ObjectNode>deepCopy().put("field", member.getKey()));
        return mappings.isArray() ? mappings.valueStream().filter(entry -> fieldOf(entry) != null) : named;
    }

    private static @Nullable String fieldOf(JsonNode entry) {
        return text(entry, "path", "field_path", "field", "field_name");
    }

    private static FieldMapping mapping(
            JsonNode entry, @Nullable String table, @Nullable String kind, @Nullable String description) {
        return new FieldMapping(
                table,
                kind,
                fieldOf(entry),
                choice(Level.class, entry, "level", "source"),
                choice(DataType.class, entry, "data_type", "type"),
                choice(SemanticType.class, entry, "semantic_type"),
                choice(Aggregation.class, entry, "aggregation"),
                choice(Spelling.class, entry, "spelling"),
                description);
    }

    private static <T extends Enum<T>> @Nullable T choice(Class<T> type, JsonNode entry, String... properties) {
        String word = String.join("_", Words.split(Objects.toString(text(entry, properties), "")));
        String name = SYNONYMS.getOrDefault(properties[0] + "." + word, word);
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> constant.name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(null);
    }

    private static @Nullable String text(JsonNode entry, String... properties) {
        return Arrays.stream(properties)
                .map(entry::path)
                .filter(value -> value.isTextual() && !value.asText().isBlank())
                .map(JsonNode::asText)
                .findFirst()
                .orElse(null);
    }
}
