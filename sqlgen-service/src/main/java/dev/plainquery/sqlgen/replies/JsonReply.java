package dev.plainquery.sqlgen.replies;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.plainquery.events.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns a reply that is JSON, or a tool call, into the plain reply that it stands for. */
final class JsonReply {
    private static final Pattern START = Pattern.compile("\\{\\s*+[\"']|\\A\\s*+(\\[\\s*+)?\"");
    private static final ObjectReader LENIENT = Json.MAPPER
            .reader()
            .withFeatures(
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS, JsonReadFeature.ALLOW_SINGLE_QUOTES,
                    JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER);
    private static final Pattern SQL_FIELD = Pattern.compile("(?i).*(sql|query|statement|code|answer).*");
    private static final Pattern WORDS_FIELD = Pattern.compile("(?i)cannot|ask|clarif.*|error|message|reason");

    private JsonReply() {}

    /** Any other reply comes back as it is; a query may hold JSON of its own. */
    static String unwrap(String reply) {
        Matcher start = START.matcher(reply);
        if (!start.find() || Statements.beginBefore(reply, start.start())) {
            return reply;
        }
        try {
            JsonNode json = LENIENT.readTree(reply.substring(start.start()));
            List<Map.Entry<String, String>> fields = new ArrayList<>();
            collect("sql", json, fields);
            String plain = plain(fields);
            return Statements.in(plain).isEmpty() && reply.contains("```sql") ? reply : plain;
        } catch (JsonProcessingException notJson) {
            return reply;
        }
    }

    private static void collect(String name, JsonNode node, List<Map.Entry<String, String>> fields) {
        if (node.isObject()) {
            node.properties().forEach(field -> collect(field.getKey(), field.getValue(), fields));
        } else if (node.isArray()) {
            node.forEach(item -> collect(name, item, fields));
        } else if (!node.isNull() && !node.isBoolean() && !node.asText().isBlank()) {
            fields.add(Map.entry(name, name.equals("arguments") ? unwrap(node.asText()) : node.asText()));
        }
    }

    private static String plain(List<Map.Entry<String, String>> fields) {
        String remarks = fields.stream()
                .filter(field -> field.getKey().matches("(?i)diagnosis|confidence"))
                .map(field -> field.getKey() + ": " + field.getValue().replace('\n', ' ') + "\n")
                .collect(Collectors.joining());
        String queries = fields.stream()
                .filter(field -> field.getKey().equals("arguments")
                        || SQL_FIELD.matcher(field.getKey()).matches())
                .map(Map.Entry::getValue)
                .filter(text -> !Statements.in(text).isEmpty())
                .map(text -> text.contains("```") ? text : "```\n" + text + "\n```")
                .collect(Collectors.joining("\n"));
        if (!queries.isEmpty()) {
            return remarks + queries;
        }
        return fields.stream()
                .filter(field -> WORDS_FIELD.matcher(field.getKey()).matches())
                .map(field -> "CANNOT: " + field.getValue())
                .findFirst()
                .orElseGet(() -> fields.stream().map(Map.Entry::getValue).collect(Collectors.joining("\n")));
    }
}
