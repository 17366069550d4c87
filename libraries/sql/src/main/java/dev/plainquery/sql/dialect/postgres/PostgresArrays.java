package dev.plainquery.sql.dialect.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.plainquery.events.json.Json;
import java.util.function.Function;

/** Reads an array's text. The driver's own reading knows only some element types, and shifts dates. */
final class PostgresArrays {
    private final String text;
    private final char delimiter;
    private final Function<String, JsonNode> element;
    private int position;

    private PostgresArrays(String text, char delimiter, Function<String, JsonNode> element) {
        this.text = text;
        this.delimiter = delimiter;
        this.element = element;
        // Bounds such as [0:2]= come first when an array does not start at 1.
        this.position = text.indexOf('{');
    }

    static JsonNode read(String text, char delimiter, Function<String, JsonNode> element) {
        return new PostgresArrays(text, delimiter, element).array();
    }

    private ArrayNode array() {
        ArrayNode array = Json.MAPPER.createArrayNode();
        position++;
        while (text.charAt(position) != '}') {
            array.add(
                    switch (text.charAt(position)) {
                        case '{' -> array();
                        case '"' -> quoted();
                        default -> bare();
                    });
            if (text.charAt(position) == delimiter) {
                position++;
            }
        }
        position++;
        return array;
    }

    private JsonNode quoted() {
        StringBuilder value = new StringBuilder();
        for (position++; text.charAt(position) != '"'; position++) {
            if (text.charAt(position) == '\\') {
                position++;
            }
            value.append(text.charAt(position));
        }
        position++;
        return element.apply(value.toString());
    }

    private JsonNode bare() {
        int start = position;
        while (text.charAt(position) != delimiter && text.charAt(position) != '}') {
            position++;
        }
        String value = text.substring(start, position);
        return value.equals("NULL") ? NullNode.getInstance() : element.apply(value);
    }
}
