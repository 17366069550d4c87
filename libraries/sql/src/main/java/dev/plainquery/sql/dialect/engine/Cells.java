package dev.plainquery.sql.dialect.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.*;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.plainquery.events.json.Json;
import java.math.BigDecimal;

/** Builds the cells that every dialect spells alike. */
public final class Cells {
    /** Jackson neither reads longer numbers nor writes them out in full, so these stay as the database wrote them. */
    private static final int LONGEST_NUMBER = 1000;

    private static final int LONGEST_EXPONENT = 4;

    private Cells() {}

    /** A decimal or scientific number with every digit kept; {@code NaN} and the infinities stay text. */
    public static JsonNode number(String text) {
        if (!Character.isDigit(text.charAt(text.length() - 1))) {
            return TextNode.valueOf(text);
        }
        int exponent = Math.max(text.indexOf('e'), text.indexOf('E'));
        boolean huge =
                text.length() > LONGEST_NUMBER || (exponent >= 0 && text.length() - exponent - 1 > LONGEST_EXPONENT);
        BigDecimal number = huge ? null : new BigDecimal(text);
        return number == null || Math.abs(number.scale()) > LONGEST_NUMBER ? raw(text) : DecimalNode.valueOf(number);
    }

    /** Valid JSON. Objects and arrays are not parsed, so no depth, number or repeated key in them can be lost. */
    public static JsonNode json(String text) {
        String json = text.strip();
        return switch (json.charAt(0)) {
            // Valid JSON has line breaks only between its tokens, and an answer must fit one line of an event stream.
            case '{', '[' -> raw(json.replace('\n', ' ').replace('\r', ' '));
            case '"', 't', 'f', 'n' -> Json.read(json, JsonNode.class);
            default -> number(json);
        };
    }

    /** A cell as one text: what a person would copy from it. */
    public static String text(JsonNode cell) {
        return switch (cell) {
            case DecimalNode decimal -> decimal.decimalValue().toPlainString();
            case POJONode node
            when node.getPojo() instanceof RawValue raw -> raw.rawValue().toString();
            case ArrayNode array -> Json.write(array);
            default -> cell.asText();
        };
    }

    private static JsonNode raw(String json) {
        return new POJONode(new RawValue(json));
    }
}
