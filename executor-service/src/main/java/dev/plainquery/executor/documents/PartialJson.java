package dev.plainquery.executor.documents;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ContainerNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.events.json.Json;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Reads the beginning of a JSON object or array, which is all that a sample holds of a long document. */
final class PartialJson {
    /** Later elements of an array are parsed for what follows them, and not kept. */
    private static final int MOST_ELEMENTS = 200;

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private PartialJson() {}

    /** All that was read before the text ended or stopped being JSON; a null node if it is no object or array. */
    static JsonNode read(String text) {
        ArrayNode root = NODES.arrayNode();
        Deque<ContainerNode<?>> open = new ArrayDeque<>(List.of(root));
        try (JsonParser parser = Json.MAPPER.createParser(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isStructEnd()) {
                    open.pop();
                } else if (token != JsonToken.FIELD_NAME) {
                    JsonNode value = start(parser, token);
                    add(open.element(), parser.currentName(), value);
                    if (value instanceof ContainerNode<?> container) {
                        open.push(container);
                    }
                }
            }
        } catch (IOException cutShort) {
            return first(root);
        }
        return first(root);
    }

    private static JsonNode start(JsonParser parser, JsonToken token) throws IOException {
        if (token.isStructStart()) {
            return token == JsonToken.START_OBJECT ? NODES.objectNode() : NODES.arrayNode();
        }
        if (token.isNumeric()) {
            return NODES.numberNode(parser.getDecimalValue());
        }
        if (token.isBoolean()) {
            return NODES.booleanNode(parser.getBooleanValue());
        }
        return token == JsonToken.VALUE_NULL ? NODES.nullNode() : NODES.textNode(parser.getText());
    }

    private static void add(ContainerNode<?> parent, String key, JsonNode value) {
        if (parent instanceof ObjectNode object) {
            object.set(key, value);
        } else if (parent instanceof ArrayNode array && array.size() < MOST_ELEMENTS) {
            array.add(value);
        }
    }

    private static JsonNode first(ArrayNode root) {
        return root.path(0).isContainerNode() ? root.get(0) : NullNode.getInstance();
    }
}
